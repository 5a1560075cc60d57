// Prints the answers of the commands that generate nothing.

#include <fmt/color.h>

#include "cli/cli.hpp"
#include "maxorder/reports/report.hpp"

namespace maxorder::cli {
namespace {

std::string one_line(std::string_view text) {
  std::string line;
  for (const char byte : text) {
    const bool is_blank = static_cast<unsigned char>(byte) <= ' ';
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? ' ' : byte;
  }
  return line;
}

/// In its context: in colour on a terminal, and otherwise in double brackets.
std::string to_text(const commands::Copy& copy, std::string_view name) {
  if (copy.note > 0)
    return fmt::format("{}: {} notes from note {} on are those of {} from note {} on\n", name, copy.length, copy.start,
                       copy.file, copy.note);
  const std::string words = one_line(copy.words);
  return fmt::format(
      "{}:{}: {} tokens from {}:{}\n    {}{}{}\n", name, copy.text_line, copy.length, copy.file, copy.line,
      one_line(copy.before),
      has_colour() ? fmt::format(fmt::emphasis::bold | fg(fmt::terminal_color::red), "{}", words) : "[[" + words + "]]",
      one_line(copy.after));
}

/// By hand, as a tree of JSON values would take ten times the memory.
void print_as_json(const commands::Finding& finding) {
  Buffer<char> line;
  const auto write = [&](std::string_view part) { line.insert(line.end(), part.begin(), part.end()); };
  write(fmt::format(R"({{"longest_copy":{},"chunks":[)", finding.longest_copy));
  for (const char* comma = ""; const commands::Copy& copy : finding.copies)
    write(fmt::format(R"({}{{"start":{},"length":{},"file":{},"line":{},"{}":{}}})", std::exchange(comma, ","),
                      copy.start, copy.length, dump(copy.file), copy.line, copy.note > 0 ? "note" : "text_line",
                      copy.note > 0 ? copy.note : copy.text_line));
  write("]}\n");
  print({line.data(), line.size()});
}

Json to_json(const MethodResult& result) {
  const auto measured = [&](double value) { return result.failure.empty() ? Json(value) : Json(); };
  return {{"method", result.method},
          {"sequences", result.sequences},
          {"setup_seconds", measured(result.setup_seconds)},
          {"per_second", measured(result.per_second)},
          {"megabytes", measured(result.megabytes)},
          {"nodes", or_null(result.nodes)},
          {"failures", or_null(result.failures)},
          {"posted", result.posted.empty() ? Json() : Json(result.posted)},
          {"distinct", measured(result.distinct)},
          {"mean_logp", measured(result.mean_logp)},
          {"marginal_distance", or_null(result.marginal_distance)},
          {"noise_distance", or_null(result.noise_distance)},
          {"reason", result.failure.empty() ? Json() : Json(result.failure)}};
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows)
    for (std::size_t i = 0; i < (row.size() == widths.size() ? row.size() : 1); ++i)
      widths[i] = std::max(widths[i], row[i].size());
  for (const auto& row : rows) {
    std::string line = fmt::format("{:{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths[i]);
    print_line(line);
  }
}

void print_comparison(const std::vector<MethodResult>& results) {
  print_table(comparison_table(results));
  print_line("");
  for (const auto& [heading, meaning] : comparison_columns()) print_line(fmt::format("{:<11}{}", heading, meaning));
  print_line("\n" + advice_on(results));
}

}  // namespace

void count(const Call& call) {
  const auto [solutions, log_mass, why_not] = commands::count(call.request);
  const std::string text =
      fmt::format("{} solution{}, of log mass {:.6g}", solutions, solutions == "1" ? "" : "s", log_mass);
  print_line(call.display.json ? dump({{"count", solutions}, {"log_mass", log_mass}}) : text);
  if (why_not && !call.display.json) call.context.note(why_not().text(as_flag));
}

void marginals(const Call& call) {
  constexpr std::uint64_t tokens_a_line = 5;
  Request request = call.request;
  if (!call.display.json) request.count = request.count.value_or(tokens_a_line);
  for (int position = 0; const auto& [possible, likeliest] : commands::marginals(request)) {
    std::string line = fmt::format("{:3} {:7} possible ", ++position, possible);
    Json tokens = Json::array();
    for (const auto& [token, probability] : likeliest) {
      const std::string_view spelling = request.corpus.vocabulary().spelling(token);
      line += fmt::format(" {} {:.3g}", spelling, probability);
      tokens.push_back({{"token", spelling}, {"probability", probability}});
    }
    print_line(call.display.json ? dump({{"position", position}, {"possible", possible}, {"tokens", tokens}}) : line);
  }
}

void score(const Call& call) {
  commands::score(call.request, [&](std::span<const commands::Score> scores) {
    for (const auto& [text, log_weight, log_probability] : scores)
      print_line(call.display.json ? dump({{"text", text}, {"logp", log_weight}, {"log_probability", log_probability}})
                                   : fmt::format("{:.6f}\t{:.6f}\t{}", log_weight, log_probability, text));
  });
}

void anti_patterns(const Call& call) {
  for (const auto& [tokens, expected] : commands::anti_patterns(call.request))
    print_line(call.display.json
                   ? dump({{"tokens", call.request.corpus.vocabulary().spellings(tokens)}, {"expected", expected}})
                   : fmt::format("{:.3g}\t{}", expected, call.request.corpus.vocabulary().join(tokens)));
}

bool check(const Call& call) {
  const std::string name = call.request.text.name == "-" ? "standard input" : call.request.text.name;
  const commands::Verdict verdict = commands::check(call.request, [&](std::span<const commands::Finding> findings) {
    if (call.display.json) return void(std::ranges::for_each(findings, print_as_json));
    for (const commands::Finding& finding : findings)
      for (const commands::Copy& copy : finding.copies) print(to_text(copy, name));
  });
  const std::optional<int> max_order = call.request.options.max_order;
  const char* verb = verdict.breaks_max_order ? "breaks" : "is within";
  if (!call.display.json)
    print(fmt::format("The longest copy is {} token{}{}.\n", verdict.longest_copy, verdict.longest_copy == 1 ? "" : "s",
                      max_order ? fmt::format(", which {} the max order of {}", verb, *max_order) : ""));
  return !verdict.breaks_max_order;
}

void attribute(const Call& call) {
  for (const auto& [author, score, margin, phrases] : commands::attribute(call.request)) {
    std::string text = fmt::format("{}: {:.4f} a token, margin {:+.4f}", author, score, margin);
    for (const char* gap = "\n    "; const auto& [phrase, weight] : phrases)
      text += fmt::format("{}{} ({:.1f})", std::exchange(gap, ", "), phrase, weight);
    print_line(call.display.json
                   ? dump({{"author", author}, {"score", score}, {"margin", margin}, {"phrases", phrases}})
                   : text);
  }
}

void compare(const Call& call) {
  commands::compare(call.request, [&](std::span<const MethodResult> results) {
    if (call.display.json)
      for (const MethodResult& result : results) print_json(to_json(result));
    else
      print_comparison({results.begin(), results.end()});
    flush();
  });
}

void info(const Call& call) {
  const std::vector<Sampler::Choice> choices = commands::encodings(call.request);
  Json facts;
  for (auto [name, value] : commands::info(call.request)) {
    facts[name] = or_null(value);
    std::ranges::replace(name, '_', ' ');
    const char* absent = name == "max order" ? "none" : "any length";
    if (!call.display.json) print(fmt::format("{:20}{}\n", name, value ? std::to_string(*value) : absent));
  }
  for (const auto& [name, encoding, states] : choices) {
    const char* way = std::array{"", "automaton", "weights", "search"}.at(static_cast<std::size_t>(encoding));
    facts["encodings"].push_back(
        {{"constraint", name.text(as_flag)}, {"encoding", way}, {"states", states > 0 ? Json(states) : Json()}});
    const std::string size =
        states > 0 ? fmt::format(" ({:.6g} state{} as an automaton)", states, states == 1 ? "" : "s") : "";
    if (!call.display.json) print(fmt::format("{:20}{}{}\n", fmt::format("by {}", way), name.text(as_flag), size));
  }
  if (call.display.json) print_json(facts);
}

void vocabulary(const Call& call) {
  const auto listed = commands::vocabulary(call.request);
  if (call.display.dzn) return print(dzn_tokens(call.request.corpus.vocabulary()));
  for (const auto& [token, times] : listed)
    print_line(call.display.json ? dump({{"token", token}, {"count", times}}) : fmt::format("{}\t{}", times, token));
}

void export_automaton(const Call& call) { print(commands::export_automaton(call.request)); }

}  // namespace maxorder::cli
