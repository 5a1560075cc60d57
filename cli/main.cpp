#include <fmt/format.h>
#include <gecode/support.hh>
#include <map>

#include "cli/cli.hpp"

namespace maxorder::cli {
namespace {

Status execute(const std::string& command, Call& call) {
  const std::map<std::string, Print*> printers{{"sample", sample},
                                               {"solve", solve},
                                               {"count", count},
                                               {"info", info},
                                               {"verse", verse},
                                               {"melody", melody},
                                               {"replica", replica},
                                               {"template", fill_templates},
                                               {"attribute", attribute},
                                               {"compare", compare},
                                               {"export", export_automaton},
                                               {"marginals", marginals},
                                               {"score", score},
                                               {"anti-patterns", anti_patterns},
                                               {"vocabulary", vocabulary},
                                               {"manual", manual}};
  call.request.corpus = call.files;
  call.request.measures = call.display.json;
  call.context.progress = progress;
  call.context.note = [json = call.display.json](const Wording& note) {
    tell(json ? dump({{"note", note.text(as_flag)}}) + '\n' : fmt::format("maxorder: {}\n", note.text(as_flag)));
  };
  if (call.display.show_seed) call.context.note(fmt::format("the seed is {}", call.request.seed));
  bool holds = true;
  call.context.run([&] { command == "check" ? void(holds = check(call)) : printers.at(command)(call); });
  flush();
  return holds ? Status::done : Status::no_solution;
}

Status status_of(const Error& error) {
  if (dynamic_cast<const NoSolution*>(&error) != nullptr) return Status::no_solution;
  return dynamic_cast<const LimitError*>(&error) != nullptr ? Status::limit : Status::bad_input;
}

/// The line for standard error.
std::string describe(const Error& error, bool as_json) {
  if (!as_json) return fmt::format("maxorder: {}\n", error.text(as_flag));
  constexpr std::array kinds{"", "no_solution", "bad_input", "limit"};  // by status
  constexpr std::array changes{"proven", "give", "raise", "lower", "run"};
  Json settings = Json::array();
  for (const auto& [option, value] : error.cause().settings())
    settings.push_back({{"option", option}, {"value", value}});
  Json remedies = Json::array();
  for (const auto& [change, setting] : error.remedies())
    remedies.push_back({{"change", changes.at(static_cast<std::size_t>(change))},
                        {"option", setting.option},
                        {"value", setting.value}});
  return dump({{"error", kinds.at(static_cast<std::size_t>(status_of(error)))},
               {"message", error.text(as_flag)},
               {"settings", settings},
               {"remedies", remedies}}) +
         '\n';
}

Status run(std::span<char*> words) {
  // Known before parsing, which can fail too.
  const bool as_json = std::ranges::count(words, std::string_view("--json")) > 0;
  const auto fail = [&](const Error& error) {
    tell(describe(error, as_json));
    return status_of(error);
  };
  const LimitError out_of_memory(
      "the process ran out of memory; lower the length or the max order, or raise its limit (ulimit -v)");
  std::optional<Monitor> monitor;  // here, as writing an error can block too
  try {
    Call call;
    const std::optional<std::string> command = parse(words, call);
    if (!command) return Status::done;
    const double limit = call.context.time_limit.value_or(HUGE_VAL);
    monitor.emplace(limit, describe(Stopped(limit), as_json));
    return execute(*command, call);
  } catch (const Error& error) {
    return fail(error);
  } catch (const std::bad_alloc&) {
    return fail(out_of_memory);
  } catch (const Gecode::MemoryExhausted&) {
    return fail(out_of_memory);
  } catch (const std::exception& error) {
    return fail(InputError(error.what()));
  }
}

}  // namespace
}  // namespace maxorder::cli

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): only if an error cannot be written
  return static_cast<int>(maxorder::cli::run({words, static_cast<std::size_t>(count)}));
}
