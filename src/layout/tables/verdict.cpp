#include "layout/tables/verdict.h"

#include <cmath>

#include "layout/tables/lookalikes.h"

namespace bifolio::layout::tables {
namespace {

constexpr float kMost = 0.7F;
constexpr float kSparsestRuled = 0.25F, kSparsestUnruled = 0.45F;  // Scattered labels fill less.
constexpr float kAlignedUnderRules = 0.5F;                         // The fields of a form line up less.
constexpr int kRowsOfFigures = 3;
constexpr int kRowsOfWords = 4;      // Fewer line up by chance, as signatures do.
constexpr float kTerseCell = 3.5F;   // Words.
constexpr int kRulesAroundRows = 3;  // Inner rules; a title block has fewer.
constexpr float kFlush = 0.4F;       // Ems.

bool is_bold(const DraftCell* cell) { return cell->phrases.front().bold; }

bool is_code(const Survey& survey) {
  return (!survey.figures || survey.draft.heading_rows == 0) &&
         survey.share_of_runs(&Font::monospace) > kMost;
}

// A page divided by rules: a newsletter, a poster.
bool is_page_layout(const Survey& survey) {
  return survey.inner_rules < kRulesAroundRows && std::ranges::all_of(survey.columns, is_prose_column) &&
         survey.draft.area.box.height() > kMost * survey.page.frame.height();
}

// As a picture of a table does.
bool fills_page(const Survey& survey) {
  const Box box = survey.draft.area.box.grown(survey.draft.em, survey.draft.em);
  return box.contains(survey.sheet.text_box) && box.height() > survey.page.frame.height() / 2;
}

// Words alone need a sign that they were meant as a table. The names and addresses of authors line up too,
// but they are centred.
bool is_table_of_words(const Survey& survey) {
  if (survey.ruled_header || fills_page(survey)) return true;
  if (survey.divided_rows < kRowsOfWords) return false;
  const Cells& labels = survey.columns.front();
  const auto flush = [&](const DraftCell* cell) {
    return std::abs(cell->text_box().left - survey.draft.columns[cell->first_column].left) <
           kFlush * survey.draft.em;
  };
  const auto prompts = [&](const DraftCell* cell) { return cell->phrases.back().last_word.ends_with(':'); };
  if (share(labels, flush) < kMost || share(labels, prompts) > 1 - kMost) return false;
  const bool bold_header = std::ranges::all_of(survey.columns, [](const Cells& cells) {
    return is_bold(cells.front()) && share(cells, is_bold) < kMost;
  });
  const bool bold_labels = share(labels, is_bold) > kMost && share(survey.columns[1], is_bold) < 1 - kMost &&
                           !is_prose_column(survey.columns[1]);
  float words = 0;
  for (const DraftCell& cell : survey.draft.cells) {
    for (const Phrase& phrase : cell.phrases) words += phrase.runs.size();
  }
  return bold_header || bold_labels ||
         (survey.columns.size() > 2 && words < kTerseCell * survey.draft.cells.size());
}

bool holds_without_rules(const Survey& survey) {
  if (survey.divided_rows < kRowsOfFigures || survey.alignment() < kMost) return false;
  if (survey.caption == Caption::table) return survey.density() > kSparsestRuled && !is_running_text(survey);
  if (survey.density() < kSparsestUnruled || is_code(survey) || is_mathematics(survey) ||
      is_running_text(survey) || is_across_gutter(survey) || is_list(survey) ||
      (is_contents(survey) && !survey.ruled_header)) {
    return false;
  }
  return survey.figures || is_table_of_words(survey);
}

bool holds_between_rules(const Survey& survey) {
  if (survey.divided_rows < 2) return false;
  if (survey.caption == Caption::table) return true;
  if (survey.divided_rows < (1 - kMost) * survey.rows || survey.density() < kSparsestRuled) return false;
  // The lines of a form run on past its prompts.
  if (survey.draft.columns.back().right < survey.draft.area.box.center().x) return false;
  if (is_list(survey) || (survey.draft.heading_rows == 0 && is_contents(survey))) return false;
  return survey.alignment() > kAlignedUnderRules &&
         (survey.inner_rules >= kRulesAroundRows || !is_running_text(survey));
}

bool holds_as_grid(const Survey& survey) {
  const Draft& draft = survey.draft;
  // One row is the rest of a table from the page before, or the headings of a blank form.
  if (survey.rows == 1) {
    const auto inner = std::span(draft.column_borders).subspan(1, draft.columns.size() - 1);
    return survey.columns.size() > 2 && survey.columns.size() == draft.columns.size() &&
           std::ranges::all_of(inner, [&](const Border& border) {
             return border.is_drawn_at(draft.area.box.top + draft.em / 4);
           });
  }
  if (survey.inner_rules == 0) return holds_without_rules(survey);
  if (is_page_layout(survey) || (is_list(survey) && is_code(survey))) return false;
  const bool headed = std::ranges::count(draft.cells, 0, &DraftCell::first_row) == std::ssize(survey.columns);
  return survey.divided_rows > 0 && (headed || survey.density() > kSparsestRuled ||
                                     draft.cells.size() > draft.rows.size() + draft.columns.size());
}

}  // namespace

bool is_table(const Sheet& sheet, const Draft& draft) {
  const Survey survey(sheet, draft);
  if (survey.columns.size() < 2) return false;
  if (draft.area.evidence == Evidence::recognized) return survey.rows > 1;
  if (survey.caption != Caption::table && (is_drawing(survey) || is_part_of_lines(survey))) return false;
  if (draft.area.evidence == Evidence::grid) return holds_as_grid(survey);
  // Short rules may belong to smaller things inside the area.
  const bool ruled = draft.area.evidence == Evidence::rules &&
                     (survey.ruled_header || 2 * survey.rules_across > survey.inner_rules);
  return ruled ? holds_between_rules(survey) : holds_without_rules(survey);
}

}  // namespace bifolio::layout::tables
