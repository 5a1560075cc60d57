#include "reports/html.hpp"

#include <algorithm>
#include <array>
#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <cmath>
#include <fmt/format.h>

#include "src/support/job.hpp"

namespace maxorder::html {
namespace {

constexpr std::string_view style = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 64rem; margin: auto; padding: 1rem; overflow-wrap: break-word }
h2 { margin-top: 2.2rem }
figure { margin: 0 }
figcaption, .note { color: #555 }
.plots { display: flex; flex-wrap: wrap; gap: 1rem }
.plots svg { flex: 1 1 18rem; max-width: 30rem; font-size: 12px }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child, td[colspan] { text-align: left }
td:first-child { white-space: nowrap }
.text { white-space: pre-wrap; line-height: 1.8 }
.text span { border-radius: 3px; padding: 1px 0 }
.c3 { background: #e3f2e1 } .c4 { background: #fdf3b5 } .c5 { background: #fdd49e } .c6 { background: #fc9d7a }
.c10 { background: #b3202c; color: #fff }
)";

constexpr std::array colours{"#0b62a4", "#d4570a"};

constexpr double width = 360;
constexpr double height = 290;
constexpr double left = 56;
constexpr double right = width - 14;
constexpr double top = 44;
constexpr double bottom = height - 42;

double place(const Plot::Axis& axis, double value, double from, double to) {
  const auto scaled = [&](double raw) { return axis.step > 0 ? raw : std::log(raw); };
  return from + (to - from) * (scaled(std::clamp(value, axis.min, axis.max)) - scaled(axis.min)) /
                    (scaled(axis.max) - scaled(axis.min));
}

std::vector<std::pair<double, std::string>> ticks(const Plot::Axis& axis) {
  std::vector<std::pair<double, std::string>> marks;
  if (axis.step > 0) {
    for (auto i = std::lround(std::ceil(axis.min / axis.step)); static_cast<double>(i) * axis.step <= axis.max * 1.001;
         ++i)
      marks.emplace_back(static_cast<double>(i) * axis.step, fmt::format("{:g}", static_cast<double>(i) * axis.step));
    return marks;
  }
  const long stride = std::lround(std::log10(axis.max / axis.min)) / 7 + 1;
  for (long power = std::lround(std::log10(axis.max)); power >= std::lround(std::log10(axis.min)); power -= stride)
    marks.emplace_back(std::pow(10.0, power), fmt::format(R"(10<tspan dy="-5" font-size="9">{}</tspan>)", power));
  return marks;
}

}  // namespace

std::string escaped(std::string_view text) {
  return boost::property_tree::xml_parser::encode_char_entities(std::string(text));
}

std::string page_start(std::string_view title) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
)",
                     escaped(title), style);
}

std::string colour_legend() {
  return R"(<p class="text">Tokens in the chunk: <span class="c3"> 3 </span> <span class="c4"> 4 </span> <span class="c5"> 5 </span> )"
         R"(<span class="c6"> 6 to 9 </span> <span class="c10"> 10 or more </span></p>)"
         "\n";
}

void write_coloured(std::ostream& out, std::string_view text, const Reading& reading, const Corpus& corpus,
                    const CopyFinder& finder) {
  const Buffer<Chunk> chunks = finder.chunks(reading, 2);
  const std::size_t none = chunks.size();
  Buffer<std::size_t> holders(reading.tokens.size(), none);
  for (std::size_t i = 0; i < chunks.size(); ++i)
    for (std::size_t& holder : std::span(holders).subspan(chunks[i].start, chunks[i].end - chunks[i].start))
      if (holder == none || chunks[holder].length < chunks[i].length) holder = i;

  out << R"(<p class="text">)";
  std::uint32_t written = 0;
  for (std::size_t first = 0, last = 0; first < holders.size(); first = ++last) {
    checkpoint();
    while (last + 1 < holders.size() && holders[last + 1] == holders[first]) ++last;
    if (holders[first] == none) continue;
    const Chunk& chunk = chunks[holders[first]];
    const Extent marked{reading.extents[first].begin, reading.extents[last].end};
    const auto [file, line] = corpus.place(chunk.position);
    out << escaped(Extent{std::exchange(written, marked.end), marked.begin}.in(text));
    out << fmt::format(
        R"(<span class="c{}" title="{}">{}</span>)", chunk.length >= 10 ? 10 : std::min<std::size_t>(chunk.length, 6),
        escaped(fmt::format("{} tokens from {}:{}\n{}", chunk.length, file, line, corpus.line_at(chunk.position))),
        escaped(marked.in(text)));
  }
  out << escaped(text.substr(written)) << "</p>\n";
}

std::string Plot::svg() const {
  std::string markup;
  const auto add = [&]<class... Values>(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(markup), format, std::forward<Values>(values)...);
  };
  add(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}" text-anchor="middle">)", width, height, escaped(title));
  add(R"(<text x="{}" y="14" font-weight="bold">{}</text>)", (left + right) / 2, escaped(title));
  for (const auto& [value, label] : ticks(x))
    add(R"(<path d="M{0:.1f} {1}V{2}" stroke="#e4e4e4"/><text x="{0:.1f}" y="{3}">{4}</text>)",
        place(x, value, left, right), top, bottom, bottom + 17, label);
  for (const auto& [value, label] : ticks(y))
    add(R"(<path d="M{1} {0:.1f}H{2}" stroke="#e4e4e4"/><text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4}</text>)",
        place(y, value, bottom, top), left, right, left - 5, label);
  add(R"(<path d="M{} {}V{}H{}" fill="none" stroke="#555"/>)", left, top, bottom, right);
  add(R"(<text x="{}" y="{}">{}</text>)", (left + right) / 2, height - 6, escaped(x.label));
  add(R"svg(<text transform="translate(12 {}) rotate(-90)">{}</text>)svg", (top + bottom) / 2, escaped(y.label));
  for (std::size_t i = 0; i < series.size(); ++i) {
    const char* colour = colours[i % colours.size()];
    add(R"(<text x="{}" y="33" fill="{}">● {}</text>)",
        left + (right - left) * (static_cast<double>(i) + 0.5) / static_cast<double>(series.size()), colour,
        escaped(series[i].name));
    std::string line;
    add(R"(<g fill="{}" fill-opacity="{}">)", colour, is_scatter ? 0.45 : 1);
    for (const auto& [across, up] : series[i].points) {
      line += fmt::format("{:.1f},{:.1f} ", place(x, across, left, right), place(y, up, bottom, top));
      add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2"/>)", place(x, across, left, right), place(y, up, bottom, top));
    }
    add("</g>");
    if (!is_scatter) add(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="1.5"/>)", line, colour);
  }
  if (is_scatter) add(R"(<path d="M{} {}L{} {}" stroke="#222" stroke-dasharray="4 3"/>)", left, bottom, right, top);
  return markup += "</svg>\n";
}

}  // namespace maxorder::html
