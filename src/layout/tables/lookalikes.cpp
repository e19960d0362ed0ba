#include "layout/tables/lookalikes.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace bifolio::layout::tables {
namespace {

constexpr float kMost = 0.7F;
constexpr float kNumeric = 0.25F;  // The share of numbers that makes columns a table of figures.
constexpr float kSparsestGrid = 0.2F;
constexpr float kSparsestText = 0.45F;
constexpr float kArtShare = 0.15F;  // Of the area: ticks and icons in cells cover less.
constexpr float kMathShare = 0.25F;
constexpr float kProseWidth = 11;  // Ems.
constexpr float kAligned = 0.4F;   // Ems.
constexpr int kRowsOfWords = 4;    // Fewer rows of words line up by chance: authors, signatures.
constexpr int kPageOfLines = 20;

using Cells = std::vector<const DraftCell*>;

struct Survey {
  const PageContent& page;
  const Draft& draft;
  std::vector<Cells> columns;  // Those in which cells begin.
  int rows = 0;
  int divided_rows = 0;  // With two cells or more.
  float numbers = 0;     // The share of the cells outside the first column.

  std::string_view first_word(const DraftCell* cell) const {
    return page.runs[cell->phrases.front().runs.front()].text;
  }
};

float share(const auto& items, const auto& test) {
  return items.empty() ? 0 : static_cast<float>(std::ranges::count_if(items, test)) / items.size();
}

Survey survey_of(const PageContent& page, const Draft& draft) {
  Survey survey{page, draft, std::vector<Cells>(draft.columns.size())};
  std::vector<int> cells_in_row(draft.rows.size());
  Cells values;
  for (const DraftCell& cell : draft.cells) {
    survey.columns[cell.first_column].push_back(&cell);
    survey.rows += ++cells_in_row[cell.first_row] == 1;
    survey.divided_rows += cells_in_row[cell.first_row] == 2;
    if (cell.first_column > 0) values.push_back(&cell);
  }
  std::erase(survey.columns, Cells{});
  survey.numbers = share(values, &DraftCell::is_number);
  return survey;
}

float density(const Survey& survey, std::size_t rows, std::size_t columns) {
  float covered = 0;
  for (const DraftCell& cell : survey.draft.cells) {
    covered += survey.draft.area.evidence == Evidence::grid ? cell.last_column - cell.first_column + 1 : 1;
  }
  return covered / (rows * columns);
}

float share_of_runs(const Survey& survey, bool Font::* property) {
  float count = 0, all = 0;
  for (const TextLine& line : survey.draft.lines) {
    for (const Phrase& phrase : line.phrases) {
      all += phrase.runs.size();
      for (const int id : phrase.runs) count += survey.page.fonts[survey.page.runs[id].font].*property;
    }
  }
  return count / all;
}

bool is_drawing(const Survey& survey) {
  const Box& box = survey.draft.area.box;
  float art = 0;
  // What surrounds the whole area is its background or its rounded frame.
  const auto add = [&](const Box& part) {
    if (share_inside(box, part) < 0.9F) art += intersect(part.grown(1, 1), box).area();
  };
  for (const Box& drawing : survey.page.drawings) add(drawing);
  for (const Region& region : survey.page.regions) {
    if (region.kind == Region::Kind::chart || region.kind == Region::Kind::figure) add(region.box);
  }
  return art > kArtShare * box.area();
}

bool is_prose_column(const Cells& cells) {
  float lines = 0, long_lines = 0;
  for (const DraftCell* cell : cells) {
    lines += cell->phrases.size();
    long_lines += std::ranges::count_if(
        cell->phrases, [](const Phrase& phrase) { return phrase.box.width() > kProseWidth * phrase.size; });
  }
  return long_lines > lines / 2;
}

bool is_label_column(const Survey& survey, const Cells& cells) {
  return share(cells, [&](const DraftCell* cell) {
           return cell->phrases.front().runs.size() <= 3 && is_item_label(survey.first_word(cell));
         }) > kMost;
}

// Prose in columns, and lists: nothing but long lines and the labels of items.
bool is_running_text(const Survey& survey) {
  if (survey.columns.size() == 2 && is_label_column(survey, survey.columns[0]) && survey.numbers < kNumeric)
    return true;
  return std::ranges::any_of(survey.columns, is_prose_column) &&
         std::ranges::all_of(survey.columns, [&](const Cells& cells) {
           return is_prose_column(cells) ||
                  (&cells != &survey.columns.back() && is_label_column(survey, cells));
         });
}

// Titles, perhaps numbered, and page numbers that never fall.
bool is_contents(const Survey& survey) {
  if (survey.columns.size() > 4) return false;
  int previous = 0;
  const float rising = share(survey.columns.back(), [&](const DraftCell* cell) {
    const std::string_view word = survey.first_word(cell);
    int number = 0;
    const bool whole = std::from_chars(word.begin(), word.end(), number).ptr == word.end();
    return whole && std::exchange(previous, number) <= number;
  });
  const Cells& titles = survey.columns[survey.columns.size() - 2];
  return rising > 0.8F && share(titles, &DraftCell::is_number) < kNumeric;
}

// The share of cells that have an edge or their centre in line with the cell above.
float alignment(const Survey& survey) {
  float aligned = 0, pairs = 0;
  for (const Cells& cells : survey.columns) {
    for (std::size_t i = 1; i < cells.size(); ++i, ++pairs) {
      const Box a = cells[i - 1]->text_box(), b = cells[i]->text_box();
      const float offset = std::min(
          {std::abs(a.left - b.left), std::abs(a.right - b.right), std::abs(a.center().x - b.center().x)});
      aligned += offset < kAligned * survey.draft.em || (cells[i]->is_number() && x_overlap(a, b) > 0);
    }
  }
  return pairs == 0 ? 0 : aligned / pairs;
}

bool is_ruled_table(const Survey& survey) {
  const Draft& draft = survey.draft;
  if (survey.rows == 1) return survey.columns.size() > 2 && survey.columns.size() == draft.columns.size();
  const bool page_of_prose = survey.divided_rows < 3 && std::ssize(draft.lines) > kPageOfLines &&
                             std::ranges::all_of(survey.columns, is_prose_column) &&
                             draft.area.box.height() > survey.page.frame.height() * kMost;
  // A blank form has all its headings; a chart's grid has a label here and there.
  const bool headed = std::ranges::count(draft.cells, 0, &DraftCell::first_row) == std::ssize(draft.columns);
  return survey.divided_rows > 0 && !page_of_prose &&
         (headed || density(survey, draft.rows.size(), draft.columns.size()) > kSparsestGrid);
}

bool is_unruled_table(const Survey& survey) {
  const bool figures = survey.numbers >= kNumeric;
  if (survey.divided_rows < 3 || (!figures && share_of_runs(survey, &Font::monospace) > kMost)) return false;
  if (share_of_runs(survey, &Font::math) > kMathShare || is_running_text(survey) || is_contents(survey))
    return false;
  if (!figures && (survey.divided_rows < kRowsOfWords || survey.columns.size() == 2)) return false;
  return alignment(survey) > kMost && density(survey, survey.rows, survey.columns.size()) > kSparsestText;
}

}  // namespace

bool is_table(const Sheet& sheet, const Draft& draft) {
  const Survey survey = survey_of(sheet.page, draft);
  if (survey.columns.size() < 2) return false;
  switch (draft.area.evidence) {
    case Evidence::recognized:
      return survey.rows > 1;
    case Evidence::grid:
      return is_ruled_table(survey) && !is_drawing(survey);
    case Evidence::rules: {
      const bool inner_rules =
          std::ranges::any_of(draft.rows, [](const Row& row) { return row.above.is_ruled(); });
      if (!inner_rules) return is_unruled_table(survey) && !is_drawing(survey);
      const bool headed = draft.heading_rows > 0 && draft.rows[draft.heading_rows - 1].lines.size() == 1 &&
                          draft.rows[draft.heading_rows - 1].lines.front().phrases.size() > 1;
      return survey.divided_rows > 1 &&
             density(survey, survey.rows, survey.columns.size()) > kSparsestText / 1.5F &&
             (headed || !is_running_text(survey)) && 3 * survey.divided_rows >= survey.rows &&
             !is_drawing(survey);
    }
    case Evidence::alignment:
      return is_unruled_table(survey) && !is_drawing(survey);
  }
  return false;
}

}  // namespace bifolio::layout::tables
