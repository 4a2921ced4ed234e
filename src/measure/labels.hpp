// Labels of all kinds, measured into pieces round the origin. One that cannot be read shows its source, with
// an error.
#pragma once

#include "measure/label_owner.hpp"
#include "measure/record_layout.hpp"
#include "parse/label/html.hpp"

namespace sugi::measure {

LabelOwner readLabelOwner(const Values& values, const Subject& subject, std::string_view id);

constexpr double kUsualLine = 108;  // for wrap=true, where nothing has a width

// `usual` holds for wrap=true.
Wrapping readWrapping(const Values& values, Wrapping usual = {kUsualLine});

class LabelMeasurer {
 public:
  LabelMeasurer(MeasuredGraph& measured, const LabelTables& tables, Budget& budget, Reporter& reporter)
      : measured_(measured), tables_(tables), budget_(budget), reporter_(reporter) {}

  // Plain or HTML-like. Empty for null.
  Label measure(const model::Setting* setting, const LabelOwner& owner);

  // The label's size is that of the record's outline.
  Label measureRecord(const model::Setting& setting, const LabelOwner& owner, const RecordRoom& room);

  // Adds the piece for a node's image, without a box, and returns its index; kNone if the image is left out.
  int addImage(const model::Setting& setting);

 private:
  Label measurePlain(std::string_view text, const LabelOwner& owner);
  Label measureLines(std::string_view text, const LabelOwner& owner, bool decode);
  void addLine(Label& label, std::string_view text, Anchor justification, int font, const LabelOwner& owner);
  Label measureHtml(const model::Setting& setting, const LabelOwner& owner);
  Label measureField(const model::Setting& setting, const parse::Field& field, const LabelOwner& owner);
  Label measureFaulty(const model::Setting& setting, const LabelOwner& owner, const parse::LabelFault& fault);
  void warnOf(const std::vector<parse::LabelFault>& remarks, const model::Setting& setting);

  MeasuredGraph& measured_;
  LabelTables tables_;
  Budget& budget_;
  Reporter& reporter_;

  // Kept only so that their storage is reused.
  parse::Html html_;
  parse::Record record_;
  std::vector<RecordSlot> slots_;
};

}  // namespace sugi::measure
