// accessible=true: roles, and names made from what the picture shows, for screen readers.
#pragma once

#include <string>
#include <vector>

#include "render/buffer.hpp"
#include "render/context.hpp"
#include "scene/scene.hpp"

namespace sugi::render::svg {

class Accessibility {
 public:
  Accessibility(const scene::Scene& scene, Cancellation& cancellation);

  // Attributes of the root element.
  void nameDocument(Buffer& out) const;

  // Attributes of the element that holds all groups.
  void nameContent(Buffer& out) const;

  // Attributes of a cluster, node or edge.
  void nameGroup(Buffer& out, const scene::Group& group, bool hasLinks) const;

  // Its <desc>. Without one, screen readers would read the <title>, which holds the id.
  void describeGroup(Buffer& out, const scene::Group& group) const;

  // Attributes of the link that `marks` start with; they reach to the end of the group.
  void nameLink(Buffer& out, const scene::Group& group, std::span<const scene::Mark> marks) const;

 private:
  enum class Relation : std::uint8_t { PointsTo, PointedToBy, ConnectedTo };

  struct Tie {
    int edge;
    int other;
    Relation relation;
  };

  [[nodiscard]] std::string wordsOf(std::span<const scene::Mark> marks, bool headingOnly) const;
  [[nodiscard]] std::span<const scene::Mark> firstFieldOf(const scene::Group& group) const;
  [[nodiscard]] std::string mentionOf(const scene::Group& group) const;
  [[nodiscard]] std::string nameOf(const scene::Group& group) const;
  [[nodiscard]] std::string listOf(int node, Relation relation, std::string_view lead) const;
  [[nodiscard]] Relation relationOf(const scene::Edge& edge) const;
  void tie(int edge);

  const scene::Scene& scene_;

  // How other objects' names refer to each; empty if it is invisible, or an edge or cluster without a label.
  std::vector<std::string> nodeMentions_;
  std::vector<std::string> edgeMentions_;
  std::vector<std::string> clusterMentions_;

  std::vector<std::vector<Tie>> ties_;  // of each node
  int visibleNodes_ = 0;
  int visibleEdges_ = 0;
};

}  // namespace sugi::render::svg
