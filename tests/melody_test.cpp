#include "maxorder/gecode.hpp"
#include "reference.hpp"

namespace maxorder::test {
namespace {

using namespace std::string_literals;

std::string midi(int format, int division, const std::vector<std::string>& tracks, const std::string& between = "") {
  std::string bytes = "MThd\0\0\0\6\0"s + static_cast<char>(format) + '\0' + static_cast<char>(tracks.size()) +
                      static_cast<char>(division >> 8) + static_cast<char>(division) + between;
  for (const std::string& track : tracks)
    bytes += "MTrk\0\0\0"s + static_cast<char>(track.size() + 4) + track + "\0\xff\x2f\0"s;
  return bytes;
}

Tune random_tune(Dice& dice, int shift) {
  Tune tune{"tune", {}, {6, 8}};
  for (const int degree : dice.phrase(60, 60, 5))
    tune.notes.push_back(
        {std::array{60, 62, 64, 65, 67}[static_cast<std::size_t>(degree)] + shift, 12 * dice.between(1, 3)});
  tune.notes.push_back({60 + shift, 36});
  return tune;
}

TEST(Midi, ReadsTheFormatsLessUsualForms) {
  // An empty sequence number, running status, note-on as note-off, a chord, a rest and a triplet.
  const std::string track = "\0\xff\0\0\0\x90\x3c\x40\0\x43\x40\x60\x3c\0\0\x43\0\x30\x3e\x40\x20\x3e\0"s;
  const std::vector<Note> notes{{67, 24}, {std::nullopt, 12}, {62, 8}};
  EXPECT_EQ(read_midi(midi(0, 96, {track}), "a").notes, notes);
  EXPECT_EQ(read_midi(midi(1, 96, {"\0\x99\x24\x40\x10\x24\0"s, track}, "Junk\0\0\0\1x"s), "a").notes, notes);
  EXPECT_EQ(read_midi(midi(1, 48, {track, "\0\x91\x30\x40\x2b\x81\x30\0"s}), "a", 2).notes,
            (std::vector<Note>{{48, 24}}));
  for (const std::string& bad :
       {midi(2, 96, {track}), midi(0, 0xe728, {track}), midi(0, 96, {""}), midi(0, 96, {track}).substr(0, 30), "text"s})
    EXPECT_THROW(read_midi(bad, "a"), InputError);
}

TEST(Midi, ReadsBackWhatItWrote) {
  Dice dice(1);
  Tune tune{"a", {}, {6, 8}, Key{-2, true}};
  for (const int length : dice.phrase(300, 300, 9)) {
    if (!tune.notes.empty() && dice.one_in(5)) tune.notes.push_back({std::nullopt, 6 * dice.between(1, 4)});
    tune.notes.push_back(
        {dice.between(58, 62), std::array{3, 4, 6, 8, 12, 16, 18, 24, 60}[static_cast<std::size_t>(length)]});
  }
  const Tune read = read_midi(to_midi(tune), "a");
  EXPECT_EQ(read.notes, tune.notes);
  EXPECT_EQ(read.time, tune.time);
  EXPECT_EQ(read.key, tune.key);
}

TEST(Tune, SpellsPitchesKeysAndAbc) {
  EXPECT_EQ(parse_pitch("C4"), 60);
  EXPECT_EQ(parse_pitch("Cb4"), 59);
  EXPECT_EQ(parse_pitch("bb3"), 58);
  EXPECT_EQ(Key::parse("F#m"), (Key{3, true}));
  EXPECT_EQ(Key::parse("Bb").tonic(), 10);
  EXPECT_THROW(TimeSignature::parse("6/7"), InputError);
  const Tune tune{"", {{66, 12}, {65, 6}, {66, 18}, {std::nullopt, 36}, {86, 8}, {49, 64}}, {6, 8}, Key{2}};
  EXPECT_EQ(to_abc(tune), "X:1\nT:Tune 1\nM:6/8\nL:1/8\nK:D\nF=F/2^F3/2 z3 | d'2/3C,16/3 |]\n");
}

TEST(Melody, FillsItsBarsAndCopiesInNoKey) {
  Dice dice(2);
  const std::vector<Tunebook::Entry> tunes{{random_tune(dice, 0)}, {random_tune(dice, 7)}, {random_tune(dice, -2)}};
  const Tunebook book(tunes, Key::parse("D"));
  const Automaton automaton(book.corpus(), book.without_transposed_copies({.order = 1, .max_order = 4}));
  for (const Sequence& sample : Sampler(automaton, book.bars(4, {6, 8})).samples(1, 300)) {
    const std::vector<Note> notes = book.tune(sample, {6, 8}).notes;
    int time = 0;
    for (const Note& note : notes) ASSERT_LE(std::exchange(time, time + note.ticks) % 72 + note.ticks, 72);
    ASSERT_EQ(time, 4 * 72);
    std::size_t longest = 0;
    for (const auto& [tune, weight] : tunes)
      for (std::size_t i = 0; i < notes.size(); ++i)
        for (std::size_t j = 0, size = 0; j < tune.notes.size(); longest = std::max(longest, size), ++j)
          for (size = 0;
               i + size < notes.size() && j + size < tune.notes.size() &&
               notes[i + size].ticks == tune.notes[j + size].ticks &&
               *notes[i + size].pitch - *notes[i].pitch == *tune.notes[j + size].pitch - *tune.notes[j].pitch;)
            ++size;
    ASSERT_LT(longest, 4U);
    ASSERT_EQ(std::ranges::max(book.chunks(notes), {}, &Chunk::length).length, longest);
  }
}

TEST(Melody, IsDrawnExactly) {
  Dice dice(3);
  const Tunebook book({{random_tune(dice, 0)}});
  const Automaton automaton(book.corpus(),
                            {.order = 1, .max_order = 4, .start = Anchor::anywhere, .end = Anchor::anywhere});
  Weights wanted;
  solve({automaton, Unary(1, 6)}, {.count = SolveOptions::all, .branching = Branching::lex},
        [&](const Sequence& tokens) {
          std::vector<int> ends{0};
          for (const Token token : tokens) ends.push_back(ends.back() + book.note(token).ticks);
          if (ends.back() == 72 && std::ranges::count(ends, 36) == 1)
            wanted[tokens] = std::exp(automaton.log_weight(tokens));
        });
  EXPECT_GT(wanted.size(), 50U);
  EXPECT_LT(misfit(Sampler(automaton, book.bars(2, {3, 8})).samples(1, 50'000), wanted), 4);
}

}  // namespace
}  // namespace maxorder::test
