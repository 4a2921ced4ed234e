// Links, tooltips and ids.
#pragma once

#include "measure/escapes.hpp"
#include "measure/values.hpp"

namespace sugi::measure {

// Any of them may be null.
struct LinkSettings {
  const model::Setting* href = nullptr;
  const model::Setting* tooltip = nullptr;
  const model::Setting* target = nullptr;
};

// Those of a graph, cluster or node.
LinkSettings linkSettingsOf(const Values& values);

class LinkTable {
 public:
  LinkTable(MeasuredGraph& measured, Expander& expander, Reporter& reporter, bool dropScriptUrls)
      : measured_(measured), expander_(expander), reporter_(reporter), dropScriptUrls_(dropScriptUrls) {}

  // The link's address; empty if it is dropped.
  std::string_view readHref(const model::Setting* setting, const Subject& subject);

  // An index of MeasuredGraph::links, or kNone if there is neither an address nor a tooltip.
  // The tooltip defaults to the words of `label`.
  int add(const LinkSettings& settings, const Subject& subject, std::string_view id, const Label& label);

  // That of a graph, cluster or node.
  int add(const Values& values, const Subject& subject, std::string_view id, const Label& label);

  // The id defaults to the stem and number, after the graph's own id if it has one.
  Identity readIdentity(const Values& values, const Subject& subject, std::string_view stem, int number);
  std::string_view defaultId(std::string_view stem, int number);
  void setGraphId(std::string_view id) { idPrefix_ = expander_.joined(id, "_"); }

  // For the links of an object's parts: "edge2-label"; "node3_0" for a table or cell.
  std::string_view partId(std::string_view id, std::string_view part) { return expander_.joined(id, part); }
  std::string_view nextCellId(std::string_view id) { return expander_.numbered(partId(id, "_"), cellIds_++); }

 private:
  MeasuredGraph& measured_;
  Expander& expander_;
  Reporter& reporter_;
  bool dropScriptUrls_;
  std::string_view idPrefix_;
  int cellIds_ = 0;
};

}  // namespace sugi::measure
