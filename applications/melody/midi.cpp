#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <map>
#include <mutex>
#include <sstream>
#include <utility>

#include "maxorder/applications/tune.hpp"

// These include nothing themselves.
#include <portSMF/allegro.h>
#include <portSMF/mfmidi.h>

#include "src/support/refuse.hpp"

namespace maxorder {
namespace {

using namespace std::string_view_literals;

constexpr int sixteenth = ticks_a_quarter / 4;
constexpr double latest_tick = 1e9;

/// A key held down. Times are in ticks.
struct Press {
  int pitch;
  double begin;
  double end;
  int onset = 0;  // rounded
};

/// Collects the presses of each track from portSMF's parser.
class Reader final : Midifile_reader {
 public:
  explicit Reader(std::string_view bytes) {
    // The parser reads an empty meta event from its buffer, which it only makes for the first one with data.
    parse("MThd\0\0\0\6\0\0\0\1\0\1MTrk\0\0\0\x09\0\xff\1\5     "sv);
    tracks.clear();
    parse(bytes);
    finalize();
  }

  std::vector<std::vector<Press>> tracks;
  std::optional<TimeSignature> time;
  std::optional<Key> key;
  std::string error;

 private:
  static constexpr int drums = 9;

  void parse(std::string_view bytes) {
    rest_ = bytes;
    midifile();
  }
  double now() const { return static_cast<double>(Mf_currtime) * ticks_a_quarter / division_; }
  void fail(std::string_view cause) {
    if (error.empty()) error = cause;
    rest_ = {};
  }

  /// The standard asks readers to pass over chunks that they do not know.
  void skip_other_chunks() {
    while (rest_.size() >= 8 && !rest_.starts_with("MTrk") && std::isalpha(rest_[0], std::locale::classic())) {
      std::size_t size = 0;
      for (const char byte : rest_.substr(4, 4)) size = size << 8 | static_cast<unsigned char>(byte);
      rest_.remove_prefix(std::min(8 + size, rest_.size()));
    }
  }

  int Mf_getc() override {
    if (rest_.empty()) return EOF;
    const auto byte = static_cast<unsigned char>(rest_[0]);
    rest_.remove_prefix(1);
    return byte;
  }
  void Mf_error(char* cause) override {
    const bool runs_on = std::string_view(cause).starts_with("unexpected byte: 0x") && cause[19] < '8';
    fail(runs_on ? "it uses running status after a meta or system event, which the standard forbids" : cause);
  }
  void Mf_header(int format, int /*tracks*/, int division) override {
    if (format > 1) fail(fmt::format("it has format {}, and only formats 0 and 1 hold a single piece", format));
    if (division == 0 || division >= 0x8000) fail("it counts time in seconds, not in beats");
    division_ = std::max(division, 1);
    skip_other_chunks();
  }
  void Mf_starttrack() override { tracks.emplace_back(); }
  void Mf_endtrack() override {
    for (const auto& [note, press] : std::exchange(held_, {})) tracks.back()[press].end = now();
    skip_other_chunks();
  }
  void Mf_on(int channel, int pitch, int velocity) override {
    if (velocity == 0) return Mf_off(channel, pitch, 0);
    if (pitch < 0 || pitch > 127 || !(now() >= 0 && now() < latest_tick)) return fail("a note is out of range");
    if (channel == drums) return;
    held_.emplace(std::pair(channel, pitch), tracks.back().size());
    tracks.back().push_back({pitch, now(), now()});
  }
  void Mf_off(int channel, int pitch, int /*velocity*/) override {
    const auto oldest = held_.lower_bound({channel, pitch});
    if (oldest != held_.end() && oldest->first == std::pair(channel, pitch))
      tracks.back()[held_.extract(oldest).mapped()].end = now();
  }
  void Mf_timesig(int beats, int power, int /*clocks*/, int /*notes*/) override {
    if (const TimeSignature given{beats, 1 << std::clamp(power, 0, 8)}; !time && given.is_valid()) time = given;
  }
  void Mf_keysig(int sharps, int minor) override {
    if (const int given = (sharps + 128) % 256 - 128; !key && std::abs(given) <= 7) key = {given, minor != 0};
  }
  void* Mf_malloc(std::size_t size) override { return new char[size](); }
  void Mf_free(void* memory, std::size_t /*size*/) override { delete[] static_cast<char*>(memory); }

  // NOLINTBEGIN(readability-named-parameter): events that a melody does not need
  void Mf_chanprefix(int) override {}
  void Mf_portprefix(int) override {}
  void Mf_eot() override {}
  void Mf_pressure(int, int, int) override {}
  void Mf_controller(int, int, int) override {}
  void Mf_pitchbend(int, int, int) override {}
  void Mf_program(int, int) override {}
  void Mf_chanpressure(int, int) override {}
  void Mf_sysex(int, unsigned char*) override {}
  void Mf_arbitrary(int, unsigned char*) override {}
  void Mf_metamisc(int, int, unsigned char*) override {}
  void Mf_seqnum(int) override {}
  void Mf_smpte(int, int, int, int, int) override {}
  void Mf_tempo(int) override {}
  void Mf_sqspecific(int, unsigned char*) override {}
  void Mf_text(int, int, unsigned char*) override {}
  // NOLINTEND(readability-named-parameter)

  std::string_view rest_;
  int division_ = 1;
  std::multimap<std::pair<int, int>, std::size_t> held_;  // by channel and pitch
};

/// To a sixteenth if that is near, and otherwise to a thirty-second or a triplet.
int snapped(double ticks) {
  const auto nearest = [&](int step) { return step * static_cast<int>(std::lround(ticks / step)); };
  if (std::abs(ticks - nearest(sixteenth)) <= 1) return nearest(sixteenth);
  return std::abs(ticks - nearest(3)) < std::abs(ticks - nearest(4)) ? nearest(3) : nearest(4);
}

/// Players let go early, so a note is as long as the next length that can be written.
int written_length(const Press& press) {
  const double sounding = std::clamp(press.end - press.begin, 0.0, latest_tick) - 0.5;
  for (const int length : {3, 4, 6, 8, 9, 12, 16, 18})
    if (sounding <= length) return length;
  return ticks_a_quarter / 2 * static_cast<int>(std::ceil(2 * sounding / ticks_a_quarter));
}

std::vector<Press> top_voice(std::vector<Press> presses) {
  // A file that was played, not written, has onsets between the ticks.
  const auto is_on_tick = [](const Press& press) { return std::abs(press.begin - std::round(press.begin)) < 0.1; };
  const bool is_written = std::ranges::all_of(presses, is_on_tick);
  for (Press& press : presses)
    press.onset = is_written ? static_cast<int>(std::lround(press.begin)) : snapped(press.begin);

  std::ranges::stable_sort(presses, {}, [](const Press& press) { return std::pair(press.onset, -press.pitch); });
  std::vector<Press> voice;
  for (const Press& press : presses) {
    const auto covers = [&](const Press& top) {
      return top.pitch > press.pitch && top.end >= press.begin + sixteenth - 1;
    };
    if (voice.empty() || (voice.back().onset != press.onset && !covers(voice.back()))) voice.push_back(press);
  }
  return voice;
}

std::vector<Note> notes_of(const std::vector<Press>& voice) {
  std::vector<Note> notes;
  for (std::size_t i = 0; i < voice.size(); ++i) {
    const int length = written_length(voice[i]);
    const int room = i + 1 < voice.size() ? voice[i + 1].onset - voice[i].onset : length;
    const bool rests = room - length >= sixteenth;
    notes.push_back({voice[i].pitch, rests ? length : room});
    if (rests) notes.push_back({std::nullopt, room - length});
  }
  return notes;
}

}  // namespace

int count_voices(std::string_view bytes) {
  return static_cast<int>(
      std::ranges::count_if(Reader(bytes).tracks, [](const auto& track) { return !track.empty(); }));
}

Tune read_midi(std::string_view bytes, const std::string& name, std::optional<int> track) {
  if (!bytes.starts_with("MThd")) refuse("{} is not a MIDI file", name);
  const Reader reader(bytes);
  if (!reader.error.empty()) refuse("cannot read the MIDI file {}: {}", name, reader.error);
  if (track && (*track < 1 || *track > std::ssize(reader.tracks)))
    refuse("{} has no track {}: it has {}", name, *track, reader.tracks.size());
  const auto chosen =
      track ? reader.tracks.begin() + *track - 1 : std::ranges::find_if_not(reader.tracks, &std::vector<Press>::empty);
  if (chosen == reader.tracks.end() || chosen->empty())
    refuse("{} has no pitched notes{}", name, track ? fmt::format(" in track {}", *track) : "");
  const std::vector<Press> voice = top_voice(*chosen);
  return {name, notes_of(voice), reader.time.value_or(TimeSignature()), reader.key, voice[0].onset};
}

std::string to_midi(const Tune& tune) {
  constexpr float loudness = 90;
  static std::mutex symbols;  // portSMF has one table of them for the whole process
  const std::scoped_lock lock(symbols);
  Alg_seq sequence;
  sequence.convert_to_beats();
  sequence.set_time_sig(0, tune.time.beats, tune.time.unit);
  if (tune.key) {
    Alg_event* signature = sequence.create_update(0, -1, -1);
    signature->set_integer_value("keysigi", tune.key->sharps);
    sequence.add_event(signature, 0);
    Alg_event* mode = sequence.create_update(0, -1, -1);
    mode->set_atom_value("modea", symbol_table.insert_string(tune.key->is_minor ? "minor" : "major"));
    sequence.add_event(mode, 0);
  }
  for (double time = tune.lead_in; const Note& note : tune.notes) {
    const double beat = std::exchange(time, time + note.ticks) / ticks_a_quarter;
    if (!note.pitch) continue;
    const auto pitch = static_cast<float>(*note.pitch);
    sequence.add_event(sequence.create_note(beat, 0, *note.pitch, pitch, loudness, note.quarters()), 0);
  }
  std::ostringstream bytes;
  sequence.smf_write(bytes);
  return bytes.str();
}

}  // namespace maxorder
