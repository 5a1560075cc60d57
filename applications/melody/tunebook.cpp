#include "maxorder/applications/tunebook.hpp"

#include <numeric>

#include "src/corpus/unicode.hpp"
#include "src/support/interner.hpp"
#include "src/support/ranges.hpp"
#include "src/support/refuse.hpp"
#include "src/support/values.hpp"

namespace maxorder {
namespace {

constexpr int most_slots = 100'000;

/// The scale that holds most of the tune. The file's own signature has a head start, since not every file sets it.
Key key_of(const Tune& tune) {
  const auto last = std::ranges::find_if(tune.notes.rbegin(), tune.notes.rend(),
                                         [](const Note& note) { return note.pitch.has_value(); });
  const int final_class = last == tune.notes.rend() ? 0 : last->pitch.value_or(0) % 12;
  const auto fit = [&](int sharps) {
    const Key key{sharps};
    const auto held =
        std::ranges::count_if(tune.notes, [&](const Note& note) { return note.pitch && key.holds(*note.pitch); });
    return static_cast<double>(held) / static_cast<double>(tune.notes.size()) +
           (tune.key && tune.key->sharps == sharps ? 0.04 : 0) + (key.tonic() == final_class ? 0.01 : 0) -
           0.001 * std::abs(sharps);
  };
  int best = 0;
  for (int sharps = -7; sharps <= 7; ++sharps) best = fit(sharps) > fit(best) ? sharps : best;
  return {best, Key{best, true}.tonic() == final_class};
}

/// How many notes come before the first bar line. A file may pad its pick-up with silence, or just start with it.
std::size_t pick_up(const Tune& tune) {
  const int bar = tune.time.bar_ticks();
  std::map<int, double> weights;  // by place in the bar: the length of the notes that begin there
  std::map<int, std::size_t> first_note;
  std::int64_t time = tune.lead_in;
  for (std::size_t i = 0; i < tune.notes.size(); time += tune.notes[i++].ticks) {
    if (!tune.notes[i].pitch) continue;
    weights[static_cast<int>(time % bar)] += std::min(tune.notes[i].ticks, bar) * (time % bar == 0 ? 1.5 : 1);
    if (time < tune.lead_in + bar) first_note.try_emplace(static_cast<int>(time % bar), i);
  }
  if (first_note.empty() || tune.lead_in % bar != 0) return first_note.contains(0) ? first_note[0] : 0;
  return std::ranges::max_element(first_note, {}, [&](const auto& entry) { return weights[entry.first]; })->second;
}

double parse_quarters(std::string_view text) {
  const double quarters = parse_number<double>(text).value_or(0);
  if (!(quarters > 0)) refuse("'{}' is no length in quarter notes, such as 0.5", text);
  return quarters;
}

auto commonest(const auto& votes) {
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

}  // namespace

Tunebook::Tunebook(const std::vector<Entry>& entries, std::optional<Key> key, bool keep_keys) {
  if (entries.empty()) refuse("a corpus needs at least one tune");
  std::map<Key, double> keys;
  std::map<TimeSignature, double> times;
  for (const auto& [tune, weight] : entries) {
    keys[key_of(tune)] += weight;
    times[tune.time] += weight;
  }
  key_ = key.value_or(commonest(keys));
  time_ = commonest(times);

  std::vector<Sequences> files;
  std::vector<Sequences> whole_tunes;
  for (const auto& [tune, weight] : entries) {
    const int shift = keep_keys ? 0 : (Key{key_.sharps}.tonic() - Key{key_of(tune).sharps}.tonic() + 18) % 12 - 6;
    Sequence tokens;
    for (Note note : tune.notes) {
      if (note.pitch) note.pitch = *note.pitch + shift;
      if (note.ticks < 1 || note.pitch.value_or(0) < 0 || note.pitch >= pitches)
        refuse("{} has a note that is out of range in the key of {}", tune.name, key_.name());
      const auto [row, added] = rows_.try_emplace(note.ticks, tokens_.size());
      if (added) tokens_.emplace_back().fill(unknown_token);
      Token& token = tokens_[row->second][static_cast<std::size_t>(note.pitch.value_or(pitches))];
      if (token == unknown_token) token = static_cast<Token>(notes_.size()), notes_.push_back(note);
      lowest_ = std::min(lowest_, note.pitch.value_or(pitches));
      highest_ = std::max(highest_, note.pitch.value_or(0));
      tokens.push_back(token);
    }
    // A new tune starts on a downbeat, so it learns how to start from the first one. The pick-up is still protected.
    files.push_back({tune.name, {{tokens.begin() + static_cast<std::ptrdiff_t>(pick_up(tune)), tokens.end()}}, weight});
    whole_tunes.push_back({tune.name, {std::move(tokens)}, 0});
  }
  files.insert(files.begin(), whole_tunes.begin(), whole_tunes.end());
  const std::vector<std::string> names = mapped(notes_, &Note::name);
  corpus_ = Corpus::from_sequences({Tokens::raw, std::vector<std::string_view>(names.begin(), names.end())}, files);
  finder_.emplace(*corpus_);
}

Sequence Tunebook::tokens(const std::function<bool(const Note&)>& accepts) const {
  Sequence found;
  for (Token token = 0; token < std::ssize(notes_); ++token)
    if (accepts(note(token))) found.push_back(token);
  return found;
}

Choices Tunebook::named(std::string_view names) const {
  constexpr double tolerance = 0.01;  // in quarter notes, so that 0.33 is a triplet
  Choices places;
  for (std::size_t begin = 0, end = 0; (begin = unicode::skip_space(names, end)) < names.size();) {
    end = unicode::find_space(names, begin);
    const std::string_view name = names.substr(begin, end - begin);
    const std::string_view head = name.substr(0, name.find(':'));
    const std::optional<int> pitch = head == "r" ? std::nullopt : std::optional(parse_pitch(head));
    const double quarters = head == name ? 0 : parse_quarters(name.substr(head.size() + 1));
    places.push_back(tokens([&](const Note& note) {
      return note.pitch == pitch && (quarters == 0 || std::abs(note.quarters() - quarters) < tolerance);
    }));
    if (places.back().empty()) refuse<UnknownToken>("the tunes have no {} in the key of {}", name, key_.name());
  }
  return places;
}

std::size_t Tunebook::row_of(const Note& note) const {
  const auto row = rows_.find(note.ticks);
  return row == rows_.end() ? tokens_.size() : row->second;
}

Token Tunebook::token_of(std::size_t row, const Note& note, int shift) const {
  if (row == tokens_.size() || (note.pitch && (*note.pitch + shift < 0 || *note.pitch + shift >= pitches)))
    return unknown_token;
  return tokens_[row][static_cast<std::size_t>(note.pitch ? *note.pitch + shift : pitches)];
}

AutomatonOptions Tunebook::without_transposed_copies(AutomatonOptions options) const {
  if (!options.max_order) return options;
  const Automaton markov(corpus(), {options.order, /*max_order=*/std::nullopt, Anchor::anywhere, Anchor::anywhere});
  const auto size = static_cast<std::size_t>(*options.max_order);
  const auto rows = mapped(notes_, [&](const Note& note) { return row_of(note); });
  SequenceSet shapes;
  for (const Corpus::File& file : corpus().files())
    for (std::size_t begin = file.begin; file.weight == 0 && begin + size <= file.end; ++begin) {
      const auto run = corpus().tokens().subspan(begin, size);
      const auto pitched = std::ranges::find_if(run, [&](Token token) { return note(token).pitch.has_value(); });
      const int first = pitched == run.end() ? lowest_ : note(*pitched).pitch.value_or(0);
      std::vector<int> shape;
      for (const Token token : run)
        shape.insert(shape.end(), {note(token).pitch.value_or(first + pitches) - first, note(token).ticks});
      if (!shapes.insert(shape)) continue;
      Sequence moved;
      for (int shift = lowest_ - first; shift <= highest_ - first; ++shift) {
        moved.clear();
        for (std::optional<State> state = markov.start(); moved.size() < size;) {
          const Token old = run[moved.size()];
          const Token token = token_of(rows[static_cast<std::size_t>(old)], note(old), shift);
          if (!(state = markov.next(*state, token))) break;
          moved.push_back(token);
        }
        if (moved.size() == size) options.forbidden.push_back(moved);
      }
    }
  return options;
}

Constraints Tunebook::bars(int count, TimeSignature time) const {
  if (count < 1 || !time.is_valid()) refuse("a tune needs at least one bar, and a time signature such as 6/8");
  int unit = time.bar_ticks();
  for (const auto& [ticks, row] : rows_) unit = ticks <= time.bar_ticks() ? std::gcd(unit, ticks) : unit;
  const int bar = time.bar_ticks() / unit;
  if (count > most_slots / bar)
    refuse<LimitError>("a tune from this corpus has at most {} bars of that time", most_slots / bar);

  Constraints constraints(Unary(1, count * bar));
  Grid& grid = constraints.grid;
  grid.spans.resize(static_cast<std::size_t>(constraints.unary.max_length()));
  for (const auto& row : rows_) {
    const int ticks = row.first;
    if (ticks > time.bar_ticks()) break;
    const int width = ticks / unit;
    grid.weights.push_back(only(tokens([&](const Note& note) { return note.ticks == ticks; })));
    grid.weights.push_back(only(tokens([&](const Note& note) { return note.ticks == ticks && note.pitch; })));
    for (int slot = 0; slot < grid.size(); ++slot)
      if (slot % bar + width <= bar)
        grid.spans[static_cast<std::size_t>(slot)].push_back(
            {width, grid.weights.size() - (slot == 0 || slot + width == grid.size() ? 1 : 2)});
  }
  return constraints;
}

Tune Tunebook::tune(const Sequence& tokens, TimeSignature time) const {
  return {.name = {}, .notes = mapped(tokens, [&](Token token) { return note(token); }), .time = time, .key = key_};
}

std::vector<Chunk> Tunebook::chunks(const std::vector<Note>& melody) const {
  const auto rows = mapped(melody, [&](const Note& note) { return row_of(note); });
  int lowest = pitches;
  int highest = 0;
  for (const Note& note : melody) {
    lowest = std::min(lowest, note.pitch.value_or(pitches));
    highest = std::max(highest, note.pitch.value_or(0));
  }
  std::vector<Chunk> longest(melody.size(), Chunk{});  // by start
  Sequence moved(melody.size());
  for (int shift = std::min(lowest_ - highest, 0); shift <= std::max(highest_ - lowest, 0); ++shift) {
    for (std::size_t i = 0; i < melody.size(); ++i) moved[i] = token_of(rows[i], melody[i], shift);
    for (const Chunk& chunk : finder_->chunks(moved))
      if (chunk.length > longest[chunk.start].length) longest[chunk.start] = chunk;
  }
  std::vector<Chunk> maximal;
  for (const Chunk& chunk : longest)
    if (chunk.end > (maximal.empty() ? 0 : maximal.back().end)) maximal.push_back(chunk);
  return maximal;
}

}  // namespace maxorder
