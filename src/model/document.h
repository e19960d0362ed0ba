// The one result of reading anything. Blocks are stored flat, page by page and in reading order; heading
// levels, list depths and `continues` carry the tree, which `render` and `query` rebuild as they need it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/geometry.h"
#include "model/notice.h"
#include "model/scanned_line.h"
#include "model/text.h"

namespace bifolio {

enum class BlockKind : std::uint8_t {
  paragraph,
  heading,
  list_item,
  table,
  code,
  formula,  // The text is TeX when its span is `math`, and otherwise the symbols as they were read.
  figure,   // The text is the words inside the figure.
  chart,    // As a figure; the table holds its data when that is known.
  seal,
  caption,
  footnote,
  comment,  // An annotation, a reviewer's comment or a speaker's note.
  header,   // Running heads and page numbers, which stay out of the running text.
  footer,
  page_number,
};

enum class Origin : std::uint8_t { text_layer, tags, ocr, office, estimated };

struct Cell {
  int row = 0, column = 0;
  int row_span = 1, column_span = 1;
  Text text;
  Box box;
  float confidence = 1;
  double value = 0;  // The number that a spreadsheet stores, which the text may round.

  bool operator==(const Cell&) const = default;
};

struct Table {
  int rows = 0, columns = 0;
  int header_rows = 0;
  std::vector<Cell> cells;  // By row, then column. A merged cell appears once; an empty one may be absent.
  int sheet_row = 0, sheet_column = 0;  // In a spreadsheet, where the first cell is, counted from 1.

  bool operator==(const Table&) const = default;
};

// Where one printed line of a block lies: it holds the bytes [begin, end) of the block's text.
struct Line {
  std::uint32_t begin = 0, end = 0;
  Box box;
  float confidence = 1;

  bool operator==(const Line&) const = default;
};

// What shows, on its own page, that a block stands apart from the text.
enum class Aside : std::uint8_t {
  none,
  artifact,  // Its producer or a layout model says so.
  watermark,
  edge,       // It runs along the side of the page: a stamp, or the tab of a thumb index.
  numbering,  // It counts the lines of a draft or a listing.
};

// How a block is set: the evidence that the document pass compares between pages.
struct Typography {
  float size = 0;
  std::string font;
  bool bold = false, italic = false, underlined = false;
  Aside aside = Aside::none;
  std::uint32_t color = 0;
  float space_above = 0, space_below = 0;  // To the neighbours in its column.
  float indent = 0;                        // Of the first line, from the left of the block.
  Box column;                              // The column that holds the block.
  // The sheet and the block's box on it, before a turned or skewed scan is mapped to the displayed page. A
  // picture within a page is no sheet.
  Box sheet, place;

  bool operator==(const Typography&) const = default;
};

// How a block carries on from an earlier one, across a column or a page.
enum class Join : std::uint8_t {
  none,
  space,
  tight,   // With nothing between: unspaced scripts, and a hyphen that belongs to the word.
  hyphen,  // The earlier part ends in a hyphen that only breaks a word, and that goes when they are joined.
  rows,    // More rows of the same table.
};

struct Block {
  int number = 0;  // The 2 of p31.2. Follows reading order, except that blocks which OCR adds come last.
  BlockKind kind = BlockKind::paragraph;
  Origin origin = Origin::text_layer;
  Text text;           // Empty for a table.
  std::string marker;  // A list item's bullet or number, or a footnote's label; not part of `text`.
  int level = 0;       // From 1: a heading's depth, or a list item's nesting.
  Table table;
  std::string description;  // A figure's alternative text, a comment's author, a formula's number.
  Box box;                  // Empty where the format has no geometry.
  float confidence = 1;
  std::vector<Line> lines;
  // Unless `none`, this block carries on the nearest earlier block of its kind. A paragraph may also carry
  // on a list item.
  Join continues = Join::none;
  // Of a header or footer: its wording stands on other pages too, so running text may leave it out.
  bool recurs = false;
  Typography type;
  std::vector<std::string> why;  // On an explained page, the rules that made it what it is.
  double value = 0;              // As `Cell::value`, where the block is a lone cell of a sheet.

  bool operator==(const Block&) const = default;
};

// What layout considered on an explained page, and the rule that turned it down.
struct Rejection {
  std::string candidate;  // Such as "table" or "heading".
  std::string rule;
  Box box;

  bool operator==(const Rejection&) const = default;
};

struct Page {
  int number = 0;  // From 1. A slide and a sheet are pages too.
  float width = 0, height = 0;
  std::string label;  // The page number as printed, or the name of a sheet.
  std::vector<Block> blocks;
  std::vector<ScannedLine> scanned_lines;
  std::vector<Notice> notices;
  bool explained = false;
  std::vector<Rejection> rejected;
  bool awaits_ocr = false;  // OCR was off, and may find more text here.

  bool operator==(const Page&) const = default;
};

struct Bookmark {
  std::string title;
  int level = 1;
  int page = 0;

  bool operator==(const Bookmark&) const = default;
};

enum class Unit : std::uint8_t { point, pixel, none };
enum class Paging : std::uint8_t { pages, slides, sheets };

struct Document {
  std::string format;  // Such as "pdf", "png" or "docx".
  std::string sha256;  // Of the whole file; empty unless the cache or the caller needed it.
  std::string title;
  Unit unit = Unit::point;
  Paging paging = Paging::pages;
  int page_count = 0;       // Of the whole file.
  std::vector<Page> pages;  // Those that were asked for, in order.
  std::vector<Bookmark> bookmarks;
  std::vector<Notice> notices;

  bool operator==(const Document&) const = default;
};

std::string_view name_of(BlockKind kind);
std::string_view name_of(Origin origin);
std::string_view name_of(Notice::Kind kind);

// Running heads and page numbers.
bool is_furniture(BlockKind kind);
// Only a page number, or a running head that recurs, may be left out of the running text without a trace.
bool is_dispensable(const Block& block);
bool has_notice(const Page& page, Notice::Kind kind);
// False when the page may say something that its blocks do not.
bool is_complete(const Page& page);
const Page* find_page(const Document& document, int number);

}  // namespace bifolio
