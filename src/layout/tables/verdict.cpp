#include "layout/tables/verdict.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/tables/forms.h"
#include "layout/tables/lookalikes.h"

namespace bifolio::layout::tables {
namespace {

constexpr float kSparsestRuled = 0.25F, kSparsestUnruled = 0.45F;  // Scattered labels fill less.
constexpr float kAligned = 0.7F, kAlignedUnderRules = 0.5F;        // The fields of a form line up less.
constexpr float kDividedShare = 0.3F;                              // Of the rows.
constexpr float kMostCells = 0.7F, kFewCells = 0.3F;               // Of a column.
constexpr int kRowsOfNumbers = 3;
constexpr int kRowsOfWords = 4;  // Fewer line up by chance, as signatures do.
constexpr int kManyRows = 8;
constexpr float kFilled = 0.8F;
constexpr float kTerseCell = 3.5F;   // Words.
constexpr int kRulesAroundRows = 3;  // Inner rules; a title block has fewer.
constexpr float kFlush = 0.4F;       // Ems.

using Features = TableFeatures;

bool is_bold(const CandidateCell* cell) { return cell->phrases.front().bold; }
bool is_captioned(const Features& table) { return table.caption == Caption::table; }

// A page divided by rules: a newsletter, a poster.
bool is_page_layout(const Features& table) {
  constexpr float kPageShare = 0.7F;
  return table.inner_rules < kRulesAroundRows && std::ranges::all_of(table.columns, is_prose_column) &&
         table.candidate.area.box.height() > kPageShare * table.page.content.frame.height();
}

// A sheet that is shown on a wider ground, as a viewer prints it.
bool is_mount(const Features& table) {
  const TableCandidate& candidate = table.candidate;
  const auto is_bare = [&](int column) {
    const auto begins_there = [&](const Cells& cells) { return cells.front()->first_column == column; };
    return candidate.columns[column].width() > kNarrowestColumn * candidate.em &&
           std::ranges::none_of(table.columns, begins_there);
  };
  return is_bare(0) && is_bare(candidate.columns.size() - 1);
}

// As a picture of a table does.
bool fills_page(const Features& table) {
  const Box box = table.candidate.area.box.grown(table.candidate.em, table.candidate.em);
  return box.contains(table.page.text_box) && box.height() > table.page.content.frame.height() / 2;
}

// The names and addresses of authors line up too, but they are centred.
bool has_centred_labels(const Features& table) {
  const auto is_flush = [&](const CandidateCell* cell) {
    return std::abs(cell->text_box().left - table.candidate.columns[cell->first_column].left) <
           kFlush * table.candidate.em;
  };
  return share(table.columns.front(), is_flush) < kMostCells;
}

bool has_prompts(const Features& table) {
  const auto prompts = [](const CandidateCell* cell) {
    return cell->phrases.back().last_word.ends_with(':');
  };
  return share(table.columns.front(), prompts) > kFewCells;
}

bool has_bold_header(const Features& table) {
  const auto is_headed = [](const Cells& cells) {
    return is_bold(cells.front()) && share(cells, is_bold) < kMostCells;
  };
  // One heading may serve two columns, such as a rate and a name.
  const auto unheaded = std::ranges::count_if(table.columns, std::not_fn(is_headed));
  return unheaded == 0 || (unheaded == 1 && table.columns.size() > 2 && table.divided_rows >= kManyRows &&
                           is_headed(table.columns.front()) && is_headed(table.columns.back()));
}

bool has_bold_labels(const Features& table) {
  return share(table.columns[0], is_bold) > kMostCells && share(table.columns[1], is_bold) < kFewCells &&
         !is_prose_column(table.columns[1]);
}

// Rows of small labels, each with its value beneath.
bool has_fields(const Features& table) {
  const std::span lines = table.candidate.lines;
  const auto is_field = [](auto pair) {
    return pair.size() == 2 && pair[0].phrases.size() == pair[1].phrases.size() && pair[0].is_divided() &&
           pair[0].phrases[0].size < kScriptSize * pair[1].phrases[0].size;
  };
  return std::ranges::all_of(lines | std::views::chunk(2), is_field);
}

bool is_terse(const Features& table) {
  float words = 0;
  for (const CandidateCell& cell : table.candidate.cells)
    for (const Phrase& phrase : cell.phrases) words += phrase.runs.size();
  return table.columns.size() > 2 && words < kTerseCell * table.candidate.cells.size();
}

// It is the rest of a table from the page before, or the headings of a blank form.
bool is_one_boxed_row(const Features& table) {
  const TableCandidate& candidate = table.candidate;
  const auto is_drawn = [&](const Border& border) {
    return border.is_drawn_at(candidate.area.box.top + candidate.em / 4);
  };
  return table.rows == 1 && table.columns.size() > 2 && table.columns.size() == candidate.columns.size() &&
         std::ranges::all_of(std::span(candidate.column_borders).subspan(1, candidate.columns.size() - 1),
                             is_drawn);
}

bool is_empty_grid(const Features& table) {
  const TableCandidate& candidate = table.candidate;
  const bool headed =
      std::ranges::count(candidate.cells, 0, &CandidateCell::first_row) == std::ssize(table.columns);
  return table.divided_rows == 0 ||
         (!headed && table.density() <= kSparsestRuled &&
          candidate.cells.size() <= candidate.rows.size() + candidate.columns.size());
}

constexpr Rule<Features> kAnyRuling[] = {
    {"not_table.one_column", false, [](auto& table) { return table.columns.size() < 2; }},
    {"table.predicted", true,
     [](auto& table) { return table.candidate.area.evidence == Evidence::recognized && table.rows > 1; }},
    {"not_table.chart", false, [](auto& table) { return !is_captioned(table) && is_chart(table); }},
    {"not_table.drawing", false, [](auto& table) { return !is_captioned(table) && is_drawing(table); }},
    {"not_table.diagram", false, is_scanned_diagram},
    {"not_table.part_of_lines", false,
     [](auto& table) { return !is_captioned(table) && is_part_of_lines(table); }},
};

constexpr Rule<Features> kGrid[] = {
    {"table.boxed_row", true, is_one_boxed_row},
    {"not_table.one_row", false, [](auto& table) { return table.rows == 1; }},
    {"not_table.mount", false, is_mount},
    {"not_table.page_layout", false, is_page_layout},
    {"not_table.numbered_code", false, [](auto& table) { return is_list(table) && is_code(table); }},
    {kBoxedForm, false, is_boxed_form},
    {"not_table.empty_grid", false, is_empty_grid},
    {"table.grid", true, otherwise},
};

constexpr Rule<Features> kBetweenRules[] = {
    {"not_table.few_rows", false, [](auto& table) { return table.divided_rows < 2; }},
    {"table.caption", true, is_captioned},
    {"not_table.word_spaces", false, is_parted_at_spaces},
    {"not_table.undivided", false,
     [](auto& table) { return table.divided_rows < kDividedShare * table.rows; }},
    {"not_table.sparse", false, [](auto& table) { return table.density() < kSparsestRuled; }},
    // The lines of a form run on past its prompts.
    {"not_table.form", false,
     [](auto& table) { return table.candidate.columns.back().right < table.candidate.area.box.center().x; }},
    {"not_table.list", false, is_list},
    {"not_table.contents", false,
     [](auto& table) { return table.candidate.heading_rows == 0 && is_contents(table); }},
    {"not_table.ragged", false, [](auto& table) { return table.alignment() <= kAlignedUnderRules; }},
    {"not_table.prose", false,
     [](auto& table) { return table.inner_rules < kRulesAroundRows && is_running_text(table); }},
    {"table.rules", true, otherwise},
};

constexpr Rule<Features> kUnruled[] = {
    {"table.fields", true, [](auto& table) { return table.alignment() >= kAligned && has_fields(table); }},
    {"not_table.few_rows", false, [](auto& table) { return table.divided_rows < kRowsOfNumbers; }},
    {"not_table.ragged", false, [](auto& table) { return table.alignment() < kAligned; }},
    {"not_table.prose", false, is_running_text},
    {"table.caption", true,
     [](auto& table) { return is_captioned(table) && table.density() > kSparsestRuled; }},
    {"not_table.sparse", false, [](auto& table) { return table.density() < kSparsestUnruled; }},
    {"not_table.code", false, is_code},
    {"not_table.formula", false, is_formula},
    {"not_table.across_gutter", false, is_across_gutter},
    {"not_table.list", false, is_list},
    {"not_table.contents", false, [](auto& table) { return !table.ruled_header && is_contents(table); }},
    {"table.numbers", true, [](auto& table) { return table.numeric; }},
    // Words alone need a sign that they were meant as a table.
    {"table.ruled_header", true, [](auto& table) { return table.ruled_header; }},
    {"table.fills_page", true, fills_page},
    {"not_table.few_rows", false, [](auto& table) { return table.divided_rows < kRowsOfWords; }},
    {"not_table.index", false, is_index},
    {"not_table.centred_labels", false, has_centred_labels},
    {"not_table.form", false, has_prompts},
    {"table.bold_header", true, has_bold_header},
    {"not_table.broken_prose", false, is_broken_prose},
    {"table.bold_labels", true, has_bold_labels},
    {"table.many_rows", true,
     [](auto& table) {
       return table.divided_rows >= kManyRows && table.density() > kFilled &&
              !table.candidate.tolerances.estimated;
     }},
    {"table.terse", true, is_terse},
    {"not_table.plain_words", false, otherwise},
};

}  // namespace

const Rule<TableFeatures>& judge(const TableFeatures& table) {
  if (const auto* rule = decide(kAnyRuling, table)) return *rule;
  const Evidence evidence = table.candidate.area.evidence;
  if (evidence == Evidence::grid && (table.inner_rules > 0 || table.rows == 1)) return *decide(kGrid, table);
  // Short rules may belong to smaller things inside the area.
  if (evidence == Evidence::rules && (table.ruled_header || 2 * table.rules_across > table.inner_rules))
    return *decide(kBetweenRules, table);
  return *decide(kUnruled, table);
}

}  // namespace bifolio::layout::tables
