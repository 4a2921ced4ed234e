// What the data formats read from the model.
#include <string>

#include "render/data/attributes.hpp"
#include "render/data/members.hpp"
#include "render/data/size_check.hpp"
#include "support/catch.hpp"
#include "support/drawn.hpp"

using namespace sugi;
using namespace sugi::render;

TEST_CASE("an object lists the attributes in force, and a subgraph all its members") {
  const testing::Measured stated(
      "node [color=red] subgraph s { node [shape=box] subgraph cluster { b -> a:n [weight=2] } } c "
      "[color=blue pos=\"1,2\"]");
  const auto listed = [](const data::Attributes& attributes) {
    std::string all;
    for (const data::Attribute& attribute : attributes) {
      if (!attribute.name.starts_with("font"))
        all.append(attribute.name).append("=").append(attribute.value).append(" ");
    }
    return all;
  };
  Cancellation never;
  const DataInput input{stated.graph};
  data::AttributeReader reader(input, Detail::Stated, never);
  CHECK(listed(reader.ofNode(0)) == "color=red label=\\N shape=box ");
  CHECK(listed(reader.ofNode(2)) == "color=blue label=\\N pos=1,2 ");
  CHECK(listed(reader.ofEdge(0)) == "headport=n weight=2 ");
  CHECK(listed(data::AttributeReader(input, Detail::Layout, never).ofNode(2)) == "color=blue label=\\N ");
  const std::vector<data::Members> members = data::membersOf(stated.graph, never);
  CHECK(members[1].nodes == std::vector<int>{0, 1});
  CHECK(members[1].edges == std::vector<int>{0});
}

TEST_CASE("a graph that would outgrow the limits is refused") {
  const testing::Measured stated("node [mine=1] subgraph { subgraph { a b c d e f g h } }");
  Limits limits;
  CHECK_NOTHROW(data::checkExpandedSize(stated.graph, limits));
  limits.expandedBytes = 500;
  CHECK_THROWS_WITH(data::checkExpandedSize(stated.graph, limits),
                    "more than 500 bytes of attributes and members of subgraphs (limit: expandedBytes)");
  limits.attributes = 20;
  CHECK_THROWS_WITH(data::checkExpandedSize(stated.graph, limits),
                    "more than 20 attributes once defaults are filled in (limit: attributes)");
}
