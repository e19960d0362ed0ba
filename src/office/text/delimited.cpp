// CSV as programs really write it: RFC 4180 with any separator and line end, spaces around fields, rows of
// differing lengths, stray quotes, and quotes escaped by backslashes. Values are text, and are never
// converted.
#include "office/text/delimited.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "model/limits.h"
#include "model/unicode.h"
#include "office/clean.h"
#include "office/sheet/regions.h"

namespace bifolio::office {
namespace {

constexpr std::size_t kSampleBytes = 64 * 1024;
constexpr int kLeastRows = 3;  // Fewer lines of prose can have the same number of commas by chance.
constexpr std::string_view kDirective = "sep=";

constexpr char kNoSeparator = '\xFF';  // No UTF-8 holds it.

// How a quote is written inside a quoted field.
enum class Escape : std::uint8_t { doubled, backslash };

class Records {
 public:
  Records(std::string_view text, char separator, Escape escape)
      : text_(text), separator_(separator), escape_(escape) {}

  // Calls `take` with each field of the next record. False when there is none.
  bool next(auto take) {
    if (text_.empty()) return false;
    for (bool more = true; more;) {
      take(take_field());
      more = text_.starts_with(separator_);
      text_.remove_prefix(text_.starts_with("\r\n") ? 2 : std::min(text_.size(), 1UZ));
    }
    return true;
  }

  int stray_quotes() const { return stray_quotes_; }

 private:
  bool ends_field(std::size_t at) const {
    return at >= text_.size() || text_[at] == separator_ || text_[at] == '\n' || text_[at] == '\r';
  }

  std::string_view take_field() {
    while (text_.starts_with(' ')) text_.remove_prefix(1);
    if (text_.starts_with('"') && take_quoted()) return unquoted_;
    std::size_t length = 0;
    while (!ends_field(length)) ++length;
    const std::string_view field = text_.substr(0, length);
    text_.remove_prefix(length);
    stray_quotes_ += field.contains('"');
    return field;
  }

  // A quote that is not closed at the end of a field is an ordinary character, and swallows no lines.
  bool take_quoted() {
    unquoted_.clear();
    for (std::size_t at = 1;;) {
      const std::size_t mark =
          escape_ == Escape::backslash ? text_.find_first_of(R"("\)", at) : text_.find('"', at);
      if (mark == text_.npos) return false;
      unquoted_ += text_.substr(at, mark - at);
      at = mark + 1;
      if (text_.substr(at).starts_with('"') || text_.substr(at).starts_with(text_[mark])) {
        unquoted_ += text_[at++];
      } else if (text_[mark] == '\\') {
        unquoted_ += '\\';
      } else {
        const std::size_t end = std::min(text_.find_first_not_of(' ', at), text_.size());
        if (!ends_field(end)) return false;
        text_.remove_prefix(end);
        return true;
      }
    }
  }

  std::string_view text_;
  char separator_;
  Escape escape_;
  std::string unquoted_;
  int stray_quotes_ = 0;
};

// A path may end in a backslash, so one before a quote is an escape only if that leaves fewer quotes astray.
Records records_of(std::string_view text, char separator) {
  const auto stray_quotes = [&](Escape escape) {
    Records records(text, separator, escape);
    while (records.next([](std::string_view) {})) continue;
    return records.stray_quotes();
  };
  const bool escaped =
      text.contains(R"(\")") && stray_quotes(Escape::backslash) < stray_quotes(Escape::doubled);
  return {text, separator, escaped ? Escape::backslash : Escape::doubled};
}

struct Fit {
  int rows = 0;
  int regular_rows = 0;  // Those with the commonest number of fields above one, less any stray quotes.
};

Fit fit_of(std::string_view sample, char separator) {
  Fit fit;
  std::map<int, int> rows_by_width;
  Records records = records_of(sample, separator);
  for (int width = 0, bytes = 0;
       records.next([&](std::string_view field) { ++width, bytes += field.size(); }); width = bytes = 0) {
    if (bytes > 0) ++fit.rows;
    if (bytes > 0 && width > 1) fit.regular_rows = std::max(fit.regular_rows, ++rows_by_width[width]);
  }
  fit.regular_rows -= std::min(records.stray_quotes(), fit.regular_rows / 2);
  return fit;
}

// As in 12,50 or 1,200,000.
bool is_number_with_commas(std::string_view line) {
  const std::size_t first = line.find(',');
  if (std::ranges::any_of(to_utf32(line.substr(0, first)), is_letter) ||
      !is_digit(last_code_point(line.substr(0, first))))
    return false;
  constexpr std::size_t kGroup = 3;
  for (std::size_t comma = first; comma != line.npos; comma = line.find(',', comma + 1)) {
    const std::size_t digits =
        std::min(line.find_first_not_of("0123456789", comma + 1), line.size()) - comma - 1;
    if (digits == 0 || (digits != kGroup && line.rfind(',') != first)) return false;
  }
  return true;
}

// Under a header of one field, commas that all stand inside numbers divide nothing.
bool is_column_of_numbers(std::string_view sample) {
  Records lines(sample, kNoSeparator, Escape::doubled);
  bool holds = true;
  lines.next([&](std::string_view header) { holds = !header.empty() && !header.contains(','); });
  while (holds && lines.next([&](std::string_view line) {
    holds = !line.contains(',') || is_number_with_commas(line);
  }))
    continue;
  return holds;
}

// Excel takes the separator from a first line such as "sep=;".
std::optional<char> take_directive(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  if (!line.starts_with(kDirective) || line.size() != kDirective.size() + 1) return {};
  text.remove_prefix(
      std::min(line.size() + (text.substr(line.size()).starts_with("\r\n") ? 2 : 1), text.size()));
  return line.back();
}

bool is_blank(std::string_view field) {
  const bool opens_plainly = !field.empty() && field[0] > ' ' && field[0] <= '~';
  return !opens_plainly && trimmed(clean(field)).empty();
}

// Counting takes no memory, whereas a grid at the limit takes hundreds of megabytes.
void refuse_too_many_cells(std::string_view text, char separator) {
  const auto ends_field = [&](char c) { return c == separator || c == '\n' || c == '\r'; };
  if (text.size() / 2 < limits::kTableCells || std::ranges::count_if(text, ends_field) < limits::kTableCells)
    return;
  Records records = records_of(text, separator);
  std::size_t cells = 0;
  while (records.next([&](std::string_view field) { cells += !is_blank(field); })) check_cell_count(cells);
}

}  // namespace

std::optional<char> find_separator(std::string_view text, std::string_view extension) {
  if (const auto declared = take_directive(text)) return declared;
  const bool named = extension == "csv" || extension == "tsv" || extension == "tab";
  const std::string_view sample =
      text.size() > kSampleBytes ? text.substr(0, text.rfind('\n', kSampleBytes)) : text;
  const char usual = extension == "csv" ? ',' : '\t';
  char best = usual;
  Fit best_fit;
  // Commas come last, and lose a tie: they also stand in numbers and in prose.
  for (const char separator : {'\t', ';', '|', ','})
    if (const Fit fit = fit_of(sample, separator); fit.regular_rows > best_fit.regular_rows)
      std::tie(best, best_fit) = std::pair(separator, fit);
  const std::string_view header = sample.substr(0, sample.find_first_of("\r\n"));
  if (named && best == ',' && is_column_of_numbers(sample)) return kNoSeparator;
  // In a single column, a few values may hold a character that could be a separator.
  if (named) return best_fit.regular_rows * 2 >= best_fit.rows || header.contains(best) ? best : usual;
  const bool prose =
      header.starts_with(best) || header.ends_with(best) || header.contains(std::string{best, ' '});
  const bool log = best == ',' && header.contains(':');  // As in 12:00:05,123.
  if (prose || log || best_fit.rows < kLeastRows || best_fit.regular_rows < best_fit.rows) return {};
  return best;
}

void read_delimited(std::string_view text, char separator, Draft& draft) {
  take_directive(text);
  refuse_too_many_cells(text, separator);
  Grid grid;
  Records records = records_of(text, separator);
  std::vector<int> long_rows;
  int row = 1, column = 0, header_width = 0;
  for (; records.next([&](std::string_view field) { grid.add(row, ++column, {clean(field)}); }); ++row) {
    const int filled = !grid.cells.empty() && grid.cells.back().row == row ? grid.cells.back().column : 0;
    if (filled == 0)
      header_width = 0;
    else if (header_width <= 1)
      header_width = column;  // Lone fields above a table are its title.
    else if (filled > header_width)
      long_rows.push_back(row);
    column = 0;
  }
  if (!long_rows.empty())
    draft.notice(Notice::Kind::doubtful,
                 fmt::format("Some rows have more fields than their header, so their values may stand in the "
                             "wrong columns (rows: {}, the first being row {}).",
                             long_rows.size(), long_rows.front()));
  draft.page().label = "Sheet1";
  add_regions(grid, GridKind::records, draft);
}

}  // namespace bifolio::office
