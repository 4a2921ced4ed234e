#include "layout/order/initial.hpp"

#include <Eigen/SparseCholesky>

#include <cmath>

namespace sugi::layout::order {
namespace {

constexpr int kInverseIterations = 4;
constexpr double kDiagonalBoost = 1.0001;  // makes the Laplacian definite
constexpr int kMedianPasses = 5;
constexpr double kMedianSoftness = 0.1;  // of the line: nearer neighbours act like springs
constexpr int kMostSpectralVertices = 20'000;

using Matrix = Eigen::SparseMatrix<double>;

class Factors : public Eigen::SimplicialLDLT<Matrix> {
 public:
  // Known once the pattern is analysed.
  [[nodiscard]] std::int64_t work() const {
    std::int64_t steps = 0;
    for (Eigen::Index column = 0; column < m_matrix.cols(); ++column) {
      const std::int64_t count = m_matrix.outerIndexPtr()[column + 1] - m_matrix.outerIndexPtr()[column];
      steps += count * count;
    }
    return steps;
  }
};

// Long links say little about where their ends belong, and so do the links of hubs.
double stiffnessOf(const Graph& graph, const Order& order, const Link& link) {
  const double degrees = static_cast<double>(graph.degree(link.end[kUp])) * graph.degree(link.end[kDown]);
  return 1 / (order.spanOf(link) * std::sqrt(std::sqrt(degrees)));
}

// The Fiedler vector minimises squared distances, but an edge is crossed in proportion to its plain length.
// So vertices are spaced evenly, and move towards the median of their neighbours (Weiszfeld 1937).
void moveToMedians(const Graph& graph, std::vector<double>& keys) {
  std::vector<std::pair<double, int>> line(keys.size());
  for (int vertex = 0; vertex < sizeOf(line); ++vertex) line[vertex].second = vertex;
  const double softness = kMedianSoftness * sizeOf(keys);
  for (int pass = 0;; ++pass) {
    for (auto& [key, vertex] : line) key = keys[vertex];
    std::sort(line.begin(), line.end());
    for (int place = 0; place < sizeOf(line); ++place) keys[line[place].second] = place;
    if (pass == kMedianPasses) return;
    for (int vertex = 0; vertex < sizeOf(keys); ++vertex) {
      double force = 0;
      double stiffness = 1e-9;
      for (const Vertical direction : {kDown, kUp}) {
        for (const int link : graph.leaving[direction][vertex]) {
          const double step = keys[graph.links[link].end[direction]] - keys[vertex];
          const double weight = 1 / (std::abs(step) + softness);
          force += weight * step;
          stiffness += weight;
        }
      }
      keys[vertex] += force / stiffness;
    }
  }
}

}  // namespace

std::vector<double> spectralKeys(const Graph& graph, const Order& order, std::int64_t workLimit) {
  const int count = sizeOf(graph.vertices);
  if (count > kMostSpectralVertices) return {};
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(graph.links.size() + count);
  Eigen::VectorXd degrees = Eigen::VectorXd::Constant(count, 1e-6);
  const auto connect = [&](int a, int b, double weight) {
    entries.emplace_back(std::max(a, b), std::min(a, b), -weight);
    degrees[a] += weight;
    degrees[b] += weight;
  };
  for (const Link& link : graph.links)
    connect(link.end[kUp], link.end[kDown], stiffnessOf(graph, order, link));
  for (const InLayerConstraint& constraint : graph.constraints) {
    if (isVertex(constraint.left) && isVertex(constraint.right))
      connect(constraint.left, constraint.right, 1);
  }
  for (int vertex = 0; vertex < count; ++vertex)
    entries.emplace_back(vertex, vertex, degrees[vertex] * kDiagonalBoost);
  Matrix laplacian(count, count);
  laplacian.setFromTriplets(entries.begin(), entries.end());
  Factors factors;
  factors.analyzePattern(laplacian);
  if (factors.work() > workLimit) return {};
  factors.factorize(laplacian);
  if (factors.info() != Eigen::Success) return {};

  Eigen::VectorXd keys = Eigen::VectorXd::LinSpaced(count, -1, 1);
  for (int iteration = 0; iteration < kInverseIterations; ++iteration) {
    const Eigen::VectorXd forces = (keys.array() - keys.dot(degrees) / degrees.sum()) * degrees.array();
    keys = factors.solve(forces);
    const double largest = keys.cwiseAbs().maxCoeff();
    if (!(largest > 0)) return {};
    keys /= largest;
  }
  std::vector<double> line(keys.begin(), keys.end());
  moveToMedians(graph, line);
  return line;
}

}  // namespace sugi::layout::order
