#pragma once

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/property_map.hpp>
#include <cstdint>
#include <iterator>
#include <utility>

#include "maxorder/automaton/automaton.hpp"

namespace maxorder {

/// A Boost.Graph incidence and vertex list graph that works its edges out when asked, and stores none.
/// `Shape` has `size()`, `arity(vertex)`, and `target(vertex, i)` for i below the arity, which may be `no_state`.
template <class Shape>
class ImplicitGraph {
 public:
  struct Edge {
    State source;
    State target;
    bool operator==(const Edge&) const = default;
  };

  class EdgeIterator : public boost::iterator_facade<EdgeIterator, Edge, boost::forward_traversal_tag, Edge> {
   public:
    EdgeIterator() = default;
    EdgeIterator(const Shape& shape, State source, std::uint32_t left) : shape_(&shape), edge_{source, 0}, left_(left) {
      settle();
    }

   private:
    friend class boost::iterator_core_access;
    Edge dereference() const { return edge_; }
    bool equal(const EdgeIterator& other) const { return left_ == other.left_; }
    void increment() {
      --left_;
      settle();
    }
    void settle() {
      while (left_ > 0 && (edge_.target = shape_->target(edge_.source, left_ - 1)) == no_state) --left_;
    }

    const Shape* shape_ = nullptr;
    Edge edge_{};
    std::uint32_t left_ = 0;
  };

  // The names that boost::graph_traits reads.
  struct Traversal : boost::incidence_graph_tag, boost::vertex_list_graph_tag {};
  using traversal_category = Traversal;
  using vertex_descriptor = State;
  using edge_descriptor = Edge;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using vertex_iterator = boost::counting_iterator<State>;
  using out_edge_iterator = EdgeIterator;
  using vertices_size_type = State;
  using degree_size_type = std::size_t;

  explicit ImplicitGraph(const Automaton& automaton) : shape_{automaton} {}

  static State null_vertex() { return no_state; }
  friend State num_vertices(const ImplicitGraph& graph) { return graph.shape_.size(); }
  friend std::pair<vertex_iterator, vertex_iterator> vertices(const ImplicitGraph& graph) {
    return {vertex_iterator(0), vertex_iterator(graph.shape_.size())};
  }
  friend std::pair<EdgeIterator, EdgeIterator> out_edges(State vertex, const ImplicitGraph& graph) {
    return {{graph.shape_, vertex, graph.shape_.arity(vertex)}, {graph.shape_, vertex, 0}};
  }
  friend std::size_t out_degree(State vertex, const ImplicitGraph& graph) {
    const auto [begin, end] = out_edges(vertex, graph);
    return static_cast<std::size_t>(std::distance(begin, end));
  }
  friend State source(Edge edge, const ImplicitGraph& /*graph*/) { return edge.source; }
  friend State target(Edge edge, const ImplicitGraph& /*graph*/) { return edge.target; }
  friend boost::typed_identity_property_map<State> get(boost::vertex_index_t /*tag*/, const ImplicitGraph& /*graph*/) {
    return {};
  }

 private:
  Shape shape_;
};

struct Transitions {
  Automaton automaton;

  State size() const { return automaton.size(); }
  std::uint32_t arity(State state) const;
  State target(State state, std::uint32_t i) const;
};

/// The automaton as a graph. A vertex is a state, and an edge's token is `automaton.symbol(edge.target)`.
using AutomatonGraph = ImplicitGraph<Transitions>;

}  // namespace maxorder

/// @cond
template <class Shape>
struct boost::property_map<maxorder::ImplicitGraph<Shape>, boost::vertex_index_t> {
  using type = boost::typed_identity_property_map<maxorder::State>;
  using const_type = type;
};
/// @endcond
