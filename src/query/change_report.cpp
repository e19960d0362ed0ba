#include "query/change_report.h"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "model/cell_names.h"
#include "query/sentences.h"
#include "render/markdown_text.h"

namespace bifolio::query {
namespace {

using Kind = Change::Kind;
using render::inert;

constexpr std::size_t kLabelBytes = 70;  // Enough to recognise a text that is not itself the news.

std::string title_of(const Change& change) {
  return change.section.empty() ? "(before any heading)" : inert(change.section);
}

// A sheet's range already names the row.
std::string place_of(const Side& side) {
  const bool needs_row = side.row != Segment::kNone && side.parts[0].block->table.sheet_row == 0;
  return inert(side.anchor) + (needs_row ? fmt::format(" row {}", side.row + 1) : "");
}

std::string place_of(const Wording& wording) {
  const Table& table = wording.part.block->table;
  if (wording.row == Segment::kNone) return id_of(wording.part);
  if (table.sheet_row == 0)
    return fmt::format("{} row {} column {}", id_of(wording.part), wording.row + 1, wording.column + 1);
  return inert(wording.part.page->label) + '!' +
         cell_name(table.sheet_row + wording.row, table.sheet_column + wording.column);
}

std::string edit_place(const Change& change, const Edit& edit) {
  std::string place = fmt::format("{} → {}", place_of(edit.before), place_of(edit.after));
  if (edit.after.row == Segment::kNone) return place;
  const Text& row = change.after.text;
  Text cell = edit.after.column > 0 ? opening_of(row.slice(0, row.plain.find(" | ")), kLabelBytes) : Text{};
  if (!cell.empty() && !edit.column_title.empty()) cell.append(" / ");
  cell.append(edit.column_title);
  return cell.empty() ? place : fmt::format("{} ({})", place, inert(cell));
}

// Edits that are close together share a line, while it is short.
std::vector<std::string> edit_lines(const Change& change, std::size_t text_bytes) {
  const auto tagged = [&](std::string_view tag, const Wording& wording) {
    return wording.text.empty()
               ? ""
               : fmt::format("<{0}>{1}</{0}>", tag, inert(opening_of(wording.text, text_bytes)));
  };
  std::vector<std::string> lines;
  std::string place, trail;
  for (const Edit& edit : change.edits) {
    const std::string last_place = std::exchange(place, edit_place(change, edit));
    if (edit.follows && place == last_place && lines.back().size() < text_bytes) {
      lines.back() += trail.starts_with(' ') ? " " : "";
    } else {
      if (!lines.empty()) lines.back() += trail;
      lines.push_back(fmt::format("- changed {}: {}", place, edit.follows ? "…" : ""));
    }
    lines.back() +=
        inert(ending_of(edit.lead, 3 * kLabelBytes)) + (edit.lead.plain.ends_with(' ') ? " " : "");
    lines.back() += tagged("del", edit.before) + tagged("ins", edit.after);
    trail = (edit.trail.plain.starts_with(' ') ? " " : "") + inert(opening_of(edit.trail, 2 * kLabelBytes));
  }
  if (!lines.empty()) lines.back() += trail;
  return lines;
}

// Neighbours that moved together, or that could not be compared, are one piece of news.
bool goes_with(const Change& a, const Change& b) {
  const auto follows = [](const Side& x, const Side& y) {
    return x.parts.empty() ? y.parts.empty() : !y.parts.empty() && y.order == x.order + 1;
  };
  return a.kind == b.kind && (a.kind == Kind::moved || a.kind == Kind::unknown) &&
         follows(a.before, b.before) && follows(a.after, b.after);
}

std::string span_of(const Side& first, const Side& last) {
  if (&first == &last) return place_of(first);
  if (first.parts[0] == last.parts.back()) return fmt::format("{} to {}", place_of(first), place_of(last));
  return fmt::format("{}-{}", id_of(first.parts[0]), id_of(last.parts.back()));
}

std::string group_line(std::span<const Change> group, std::size_t text_bytes) {
  const Change &first = group.front(), &last = group.back();
  const bool is_new = first.before.parts.empty();
  const Side& side = is_new ? first.after : first.before;
  const std::string place = span_of(side, is_new ? last.after : last.before);
  const std::string label = inert(opening_of(side.text, kLabelBytes));
  if (first.kind == Kind::moved)
    return fmt::format("- moved {} → {}: {}", place, span_of(first.after, last.after), label);
  if (first.kind == Kind::unknown)
    return fmt::format("- not compared, {} of the {}, as its place in the {} was not read: {}", place,
                       is_new ? "modified" : "original", is_new ? "original" : "modified", label);
  return fmt::format("- {} {}: {}", name_of(first.kind), place, inert(opening_of(side.text, text_bytes)));
}

using Counts = std::map<Kind, int>;

std::string tally(const Counts& counts) {
  std::string text;
  for (const auto& [kind, count] : counts)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name_of(kind));
  return text;
}

std::vector<ReportLine> summary(std::span<const Change> changes) {
  std::map<std::string, Counts> counts;
  std::vector<std::string> order;
  for (const Change& change : changes) {
    Counts& section = counts[title_of(change)];
    if (section.empty()) order.push_back(title_of(change));
    ++section[change.kind];
  }
  std::vector<ReportLine> lines;
  lines.reserve(order.size());
  for (const std::string& title : order)
    lines.push_back({"## Summary by section", fmt::format("- In {}: {}", title, tally(counts[title]))});
  return lines;
}

}  // namespace

std::string tally(std::span<const Change> changes) {
  Counts counts;
  for (const Change& change : changes) ++counts[change.kind];
  return tally(counts);
}

std::vector<ReportLine> change_report(std::span<const Change> changes, std::size_t text_bytes) {
  std::vector<ReportLine> lines = summary(changes);
  for (const std::span<const Change> group : changes | std::views::chunk_by(goes_with)) {
    const std::string heading = "## " + title_of(group.front());
    if (group.front().kind != Kind::changed) lines.push_back({heading, group_line(group, text_bytes)});
    for (const Change& change : group)
      for (std::string& line : edit_lines(change, text_bytes)) lines.push_back({heading, std::move(line)});
  }
  return lines;
}

std::string write(std::span<const ReportLine> lines) {
  std::string out;
  for (const ReportLine& line : lines) {
    if (&line == lines.data() || line.heading != (&line - 1)->heading) out += '\n' + line.heading + '\n';
    out += line.text + '\n';
  }
  return out;
}

}  // namespace bifolio::query
