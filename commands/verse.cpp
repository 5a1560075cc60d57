#include "maxorder/models/verse/verse.hpp"

#include <fmt/format.h>
#include <set>

#include "commands/common.hpp"
#include "src/constraints/placement.hpp"
#include "src/printing/proofreader.hpp"

namespace maxorder::commands {
namespace {

/// In a smaller corpus, few pairs of words have a choice of successor that also scans.
constexpr std::size_t tokens_for_order_two = 50'000;

Form form_of(const Request& request) {
  const Form::Named& named = Form::find(request.form.empty() ? "quatrain" : request.form);
  const std::string_view meters = request.meter.empty() ? named.meters : request.meter;
  std::string scheme = request.scheme.empty() ? std::string(named.scheme) : request.scheme;
  std::vector<std::string_view> patterns = split(meters, " ,/");
  std::erase(patterns, "");
  if (request.form.empty() && request.scheme.empty() && meters.find_first_of(" ,/") != std::string_view::npos)
    scheme.assign(patterns.size(), Form::unrhymed);
  Form form = Form::parse(scheme, meters);
  if (!request.acrostic.empty()) form.acrostic(request.acrostic);
  for (const auto& [line, word] : request.last_words) {
    if (line < 1 || line > form.lines.size())
      throw InputError({Setting{"last-word"}, fmt::format(": the poem has {} lines", form.lines.size())});
    form.lines[line - 1].last_word = word;
  }
  return form;
}

class Poet {
 public:
  Poet(Request request, Sink<Poem>& sink) : request_(std::move(request)), sink_(sink) {}

  void write() {
    const Corpus& corpus = request_.corpus;
    const Lexicon::Coverage usable = lexicon_->coverage(corpus);
    note(fmt::format("{:.1f}% of the corpus can be pronounced: {:.0f}% of its distinct words, {:.0f}% by rule",
                     100 * usable.tokens, 100 * usable.distinct, 100 * usable.derived));
    Wording name = "the form";
    for (const auto& [line, word] : request_.last_words)
      name += {" with ", Setting{"last-word", fmt::format("{}={}", line, word)}};
    request_.clauses.push_back({name, verse_.constraints()});
    request_.min_length = 1;
    request_.max_length = form_.syllables();
    request_ = request_.resolved();

    const bool chooses_order = !request_.has_own_order();
    if (chooses_order && corpus.learnt_size() < tokens_for_order_two) request_.options.order = 1;
    if (compose(request_.build())) return;
    if (chooses_order && request_.options.order == 2) {
      note("there is no such poem at order 2, so the order is 1");
      request_.options.order = 1;
      if (compose(request_.build())) return;
    }
    throw why_not(request_, "poem");
  }

 private:
  /// Says whether there is such a poem.
  bool compose(const Problem& problem) try {
    generate(problem, request_, "poem", [&](const std::vector<Sequence>& poems) {
      for (const Sequence& poem : poems) add(poem);
    });
    return true;
  } catch (const NoSolution&) {
    return false;
  }

  void add(const Sequence& words) {
    Poem poem{{}, verse_.text(words), {}};
    std::set<std::string> derived;
    for (std::size_t i = 0; const Sequence& line : verse_.lines(words)) {
      poem.lines.push_back(request_.corpus.vocabulary().spellings(line));
      if (form_.lines[i++].rhyme != Form::unrhymed && (*lexicon_)[line.back()].origin == Lexicon::Origin::derived)
        derived.insert(poem.lines.back().back());
    }
    poem.derived_rhymes.assign(derived.begin(), derived.end());
    if (request_.measures)
      poem.longest_copy = request_.corpus.proofreader().longest_copy(words, line_breaks(verse_.constraints(), words));
    sink_.add(poem);
  }

  Request request_;
  Form form_ = form_of(request_);
  std::shared_ptr<const Lexicon> lexicon_ = request_.corpus.lexicon(request_.dictionary);
  Verse verse_{request_.corpus, *lexicon_, form_};
  Sink<Poem>& sink_;
};

}  // namespace

std::vector<Poem> verse(const Request& request, const Receive<Poem>& receive) {
  check_inputs(request);
  Sink<Poem> sink{receive};
  Poet(request, sink).write();
  return std::move(sink.kept);
}

}  // namespace maxorder::commands
