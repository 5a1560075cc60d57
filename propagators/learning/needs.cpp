// Propagators show a need in one of two ways.
//
// Some, such as `count`, fail once the token has left every domain. So nearly all tokens are banned, and if that fails,
// bisection finds a least set whose ban does. That is a proof.
//
// Others, such as global cardinality, look only at what is assigned, and fail when too few variables are left for what
// is owed. So rare tokens, which no constraint is likely to name, are filled in until it fails. The whole vocabulary is
// then tried in their places, many tokens at a time, and a group that passes holds one that is owed.

#include "propagators/learning/needs.hpp"

#include <numeric>

#include "src/support/job.hpp"
#include "src/support/ranges.hpp"

namespace maxorder {
namespace {

/// A larger set is common enough for samples to show it.
constexpr std::size_t largest_need = 32;
constexpr std::size_t most_needs = 64;
/// One token in so many is never banned, so that constraints which any tokens can meet do not fail.
constexpr int tokens_a_spared = 16;

/// Looks for the needs that lie outside a range of spared tokens.
class Bans {
 public:
  Bans(const Trials& trials, int tokens, Token first_spared) : trials_(trials) {
    const Token end_spared = first_spared + std::max(tokens / tokens_a_spared, 1);
    for (Token token = 0; token < tokens; ++token)
      if (token < first_spared || token >= end_spared) suspects_.push_back(token);
    for (const View variable : trials.x()) {
      Gecode::Int::ViewRanges<View> range(variable);
      while (range() && range.max() < first_spared) ++range;
      can_do_without_.push_back(!variable.assigned() && range() && range.min() < end_spared);
    }
  }

  void add_to(std::vector<Sequence>& needs) {
    for (std::size_t known = 0; needs.size() < most_needs;) {
      for (; known < needs.size(); ++known)
        std::erase_if(suspects_, [&](Token token) { return contains(needs[known], token); });
      if (!fails_without(suspects_)) return;
      Sequence need = least_failing();
      if (need.empty()) return;
      needs.push_back(std::move(need));
    }
  }

 private:
  bool fails_without(Sequence banned) const {
    checkpoint();
    std::ranges::sort(banned);
    const Gecode::IntSet set(banned.data(), static_cast<int>(banned.size()));
    return !trials_.after([&](Gecode::Space& clone, std::span<View> x) {
      for (std::size_t i = 0; i < x.size(); ++i)
        if (Gecode::IntSetRanges ranges(set); can_do_without_[i]) x[i].minus_r(clone, ranges, /*depends=*/false);
      return true;
    });
  }

  /// Each round finds the shortest start of the suspects that fails with those found so far. Its last belongs too.
  /// Empty if the set is too large.
  Sequence least_failing() const {
    Sequence need;
    for (std::span left = suspects_; need.size() < largest_need;) {
      const auto passes_up_to = [&](const Token& last) {
        Sequence banned(left.data(), &last + 1);
        extend(banned, need);
        return !fails_without(std::move(banned));
      };
      const auto last = std::ranges::partition_point(left, passes_up_to);
      if (last == left.end()) break;  // propagation need not be monotonic
      need.push_back(*last);
      left = {left.begin(), last};
      if (!fails_without(need)) continue;
      std::ranges::sort(need);
      return need;
    }
    return {};
  }

  const Trials& trials_;
  Sequence suspects_;
  std::vector<bool> can_do_without_;  // by variable
};

/// Assignments made of some given tokens, and of rare ones.
class Fillings {
 public:
  Fillings(const Trials& trials, int tokens) : trials_(trials), tokens_(tokens) {
    for (std::size_t i = 0; i < trials.x().size(); ++i)
      if (!trials.x()[i].assigned()) places_.push_back(i);
    std::ranges::stable_sort(places_, std::greater(), [&](std::size_t i) { return trials.x()[i].size(); });
  }

  std::size_t places() const { return places_.size(); }

  /// Whether propagation lets these tokens pass, with rare ones beside them until `size` variables are assigned.
  /// Another `variant` has other rare tokens.
  bool pass(std::span<const Token> given, std::size_t size, int variant = 0) const {
    checkpoint();
    Values values(trials_.x().size(), left_open);
    std::size_t filled = 0;
    const auto place = [&](Token token) {
      const auto free = std::ranges::find_if(
          places_, [&](std::size_t i) { return values[i] == left_open && trials_.x()[i].in(token); });
      if (free != places_.end()) values[*free] = token, ++filled;
    };
    std::ranges::for_each(given, place);
    const int stride = 1 + tokens_ / (variants * static_cast<int>(places() + 1)) * variant;
    for (Token rare = tokens_ - 1 - variant; filled < size && rare >= 0; rare -= stride)
      if (!contains(given, rare)) place(rare);
    return trials_.with(values) != nullptr;
  }

  /// How many rare tokens it takes to fail, if that is the same whichever they are.
  std::optional<std::size_t> failing_size() const {
    if (pass({}, places())) return std::nullopt;
    std::size_t size = places();
    while (size > 1 && !pass({}, size - 1)) --size;
    for (int variant = 1; variant < variants; ++variant)
      if (pass({}, size, variant) || !pass({}, size - 1, variant)) return std::nullopt;
    return size;
  }

 private:
  static constexpr int variants = 3;

  const Trials& trials_;
  int tokens_;
  std::vector<std::size_t> places_;  // the open variables, those with the most values first
};

/// The tokens with which a filling gets further. None if there are more than could all be owed.
std::vector<Sequence> owed_tokens(const Fillings& fillings, int tokens) {
  const std::optional<std::size_t> size = fillings.failing_size();
  std::vector<Sequence> owed;
  for (Token first = 0; size && first < tokens; first += static_cast<Token>(*size)) {
    Sequence group(std::min(*size, static_cast<std::size_t>(tokens - first)));
    std::ranges::iota(group, first);
    if (!fillings.pass(group, *size)) continue;
    for (const Token& token : group)
      if (fillings.pass({&token, 1}, *size)) owed.push_back({token});
    if (owed.size() > fillings.places() + 1 - *size) return {};
  }
  return owed;
}

/// How often each need is met in a filling, by its first token.
Sequence repeated(const std::vector<Sequence>& needs, const std::vector<std::size_t>& times) {
  Sequence tokens;
  for (std::size_t i = 0; i < needs.size(); ++i) tokens.insert(tokens.end(), times[i], needs[i].front());
  return tokens;
}

/// Gives each need its share of the places, as far as it may have them. If that passes, takes from each in turn
/// while it still does.
std::vector<Total> counted(const std::vector<Sequence>& needs, const Fillings& fillings) {
  const std::size_t share = std::max<std::size_t>(fillings.places() / needs.size(), 1);
  std::vector<Total> totals;
  std::vector<std::size_t> times;
  for (const Sequence& need : needs) {
    std::size_t most = 1;
    while (most < share && fillings.pass(Sequence(most + 1, need.front()), 0)) ++most;
    times.push_back(most);
    totals.push_back({one_for(need), 1, most < share ? static_cast<std::int64_t>(most) : Total::unbounded});
  }
  const auto passes = [&] { return fillings.pass(repeated(needs, times), fillings.places()); };
  if (!passes()) return totals;
  for (std::size_t i = 0; i < needs.size(); ++i) {
    do --times[i];
    while (times[i] > 0 && passes());
    totals[i].min = static_cast<std::int64_t>(++times[i]);
  }
  return totals;
}

}  // namespace

std::vector<Sequence> proven_needs(const Trials& trials, int tokens) {
  std::vector<Sequence> needs;
  for (const Token first_spared : {tokens / 2, tokens / 4}) Bans(trials, tokens, first_spared).add_to(needs);
  return needs;
}

std::vector<Total> likely_needs(const Trials& trials, int tokens) {
  const Fillings fillings(trials, tokens);
  std::vector<Sequence> needs = proven_needs(trials, tokens);
  const bool are_proven = !needs.empty();
  if (!are_proven) needs = owed_tokens(fillings, tokens);
  if (needs.empty()) return {};
  std::vector<Total> totals = counted(needs, fillings);
  for (Total& total : totals)
    if (!are_proven || total.min > 1 || total.max < Total::unbounded) total.encoding = Encoding::weights;
  return totals;
}

}  // namespace maxorder
