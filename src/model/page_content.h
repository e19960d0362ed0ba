// What is on one page, before any structure is inferred. PDF glyphs and OCR lines both become this, so
// `layout` is written once. Tags and a layout model's regions are further evidence in it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/geometry.h"
#include "model/notice.h"
#include "model/scanned_line.h"

namespace bifolio {

constexpr int kNone = -1;  // An index that refers to nothing.

struct Font {
  std::string name;  // Without a subset prefix.
  bool bold = false;
  bool italic = false;
  bool monospace = false;
  bool math = false;
};

// Which way text advances on the page. `down` is text turned clockwise, and vertical CJK.
enum class Direction : std::uint8_t { right, down, left, up };

// A word, or the part of one that has one font, size and baseline. In unspaced scripts, the characters
// between two gaps.
struct Run {
  std::string text;    // In logical order, without spaces.
  Box box;             // From ascent to descent, so that the runs of a line are equally high.
  float baseline = 0;  // Its y; its x when the direction is `down` or `up`.
  float size = 0;      // The height of the em, as displayed.
  int font = 0;
  std::uint32_t color = 0;  // 0xRRGGBB.
  Direction direction = Direction::right;
  bool space_before = false;  // A space separates it from the run before, if that is on the same line.
  bool artifact = false;      // The producer marked it as no part of the content.
  bool struck = false;        // A line runs through it.
  int tag = kNone;
  int link = kNone;
  int scanned_line = kNone;
  float confidence = 1;
};

// A filled rectangle that is too thick to be a rule: a shaded row, a bar, a panel.
struct Fill {
  Box box;
  std::uint32_t color = 0;
};

struct Picture {
  Box box;
  int tag = kNone;
};

// An element of a tagged PDF's structure tree. Parents come before children, in the author's reading order.
struct Tag {
  std::string role;  // A standard structure type, such as "H2" or "TD", after the role map.
  int parent = kNone;
  std::string alternative_text;
  std::string actual_text;
  int row_span = 1, column_span = 1;
  bool started_earlier = false;  // It has content on an earlier page.
};

// An area whose type was recognised in pixels.
struct Region {
  enum class Kind : std::uint8_t {
    text,
    title,
    heading,
    table,
    figure,
    chart,
    formula,
    seal,
    caption,
    footnote,
    header,
    footer,
    page_number
  };

  Kind kind = Kind::text;
  Box box;
  float confidence = 1;
  int order = kNone;  // Its place in the reading order, where a model gave one.
  std::string text;   // A seal's words or a formula's TeX.
};

struct Annotation {
  Box box;
  std::string text;
  std::string author;
};

// An area that may show text which the runs do not hold, or hold wrongly.
struct Unread {
  enum class Cause : std::uint8_t { scan, picture, garbled_font, drawn_letters, poor_ocr_layer };

  Cause cause = Cause::scan;
  Box box;
  float pixels_per_point = 0;  // The resolution of the picture there; 0 for vector content.
};

struct PageContent {
  int number = 0;
  float width = 0, height = 0;  // Of the displayed page.
  std::string label;
  // A turned or skewed scan is described upright, inside `frame`. This maps everything below, except
  // `scanned_lines`, back to the displayed page. For a PDF's text layer the frame is the page.
  Box frame;
  Transform to_page;

  std::vector<Font> fonts;
  std::vector<Run> runs;   // In the order of the content stream, or of OCR's lines.
  std::vector<Box> rules;  // Horizontal and vertical strokes, each as thick as it is drawn.
  std::vector<Fill> fills;
  std::vector<Box> drawings;  // Curves, diagonals and other vector art.
  std::vector<Picture> pictures;
  std::vector<std::string> links;
  std::vector<Tag> tags;
  std::vector<Region> regions;
  std::vector<Annotation> annotations;
  std::vector<ScannedLine> scanned_lines;
  std::vector<Unread> unread;
  std::vector<Notice> notices;
};

}  // namespace bifolio
