// The objects of a page in the order in which they are painted, with forms unfolded and every box displayed.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "model/page_content.h"
#include "pdf/fonts.h"
#include "pdf/icons.h"
#include "pdf/loaded_page.h"

namespace bifolio::pdf {

constexpr std::uint32_t kWhite = 0xFFFFFF;
constexpr int kDeepestForm = 40;          // PDFium takes a deeper one for empty, and does not say so.
constexpr std::size_t kMostSlashes = 40;  // A page with more has a plot or a diagram.

constexpr int kLast = std::numeric_limits<int>::max();  // The order of what is painted over all else.

// What marked content says about an object.
struct Marks {
  int id = kNone;  // By which a tag refers to it.
  bool id_is_in_form = false;
  bool artifact = false;
  std::uint32_t layer = 0;  // Tells one layer of optional content from another. 0 if it is on none.

  bool operator==(const Marks&) const = default;
};

// One string of glyphs, and all that they have in common.
struct TextObject {
  pdfium::Object* handle = nullptr;
  int order = 0;     // Among everything that is painted.
  int typeface = 0;  // Into `Scene::typefaces`.
  Box box;           // Around its ink.
  Box clip;
  Point origin;
  Point axis;  // The unit vector along which it advances.
  float size = 0;
  std::uint32_t color = 0;
  bool invisible = false;  // Neither filled nor stroked, or fully transparent.
  bool thickened = false;  // Stroked or drawn twice, to look bold.
  float slant = 0;         // How far upright strokes lean forward, for each unit of their height.
  Marks marks;
  const pdfium::Mark* actual_text = nullptr;  // The marked content that spells it.
  pdfium::Object* twin = nullptr;             // A later object that draws the same glyphs again.
};

// Something other than text, which text may lie on or under.
struct Paint {
  enum class Kind : std::uint8_t { rectangle, shape, picture };

  Kind kind = Kind::shape;
  Box box;
  int order = 0;
  std::uint32_t color = 0;   // Of a rectangle or a shape.
  bool opaque = false;       // As far as can be told without drawing it.
  bool may_be_even = false;  // A picture with too little data to be of much more than one colour.
};

struct Rule {
  Box box;
  int order = kLast;
  std::uint32_t color = 0;
  std::uint32_t layer = 0;
  pdfium::Object* handle = nullptr;
};

// A line that is neither level nor upright, or the track of a pen.
struct Stroke {
  std::vector<Point> points;
  Box box;
  int order = kLast;
  pdfium::Object* handle = nullptr;
};

struct Image {
  pdfium::Object* handle = nullptr;
  Box box;  // The part that shows.
  float pixels_per_point = 0;
  bool is_plain = false;  // Most of it shows, and it is not stretched much.
  Marks marks;
};

// A small filled outline that may be a letter.
struct Outline {
  Box box;
  int segments = 0;
};

struct Scene {
  std::vector<Typeface> typefaces;
  std::vector<TextObject> texts;
  std::vector<Paint> paints;
  std::vector<Image> images;
  std::vector<Outline> outlines;
  std::vector<Icon> icons;
  std::vector<Rule> rules;
  std::vector<Stroke> slashes;  // Straight ones.
  std::vector<Fill> fills;
  std::vector<Box> drawings;
  std::vector<Picture> marked_art;  // Around the paths with one marked-content id, which is in `tag`.
  bool has_content_ids = false;
  bool has_covers = false;  // Some of the paints are annotations.
  bool has_forms_too_deep = false;
  bool has_ocr_layer = false;  // Known once the glyphs are read.
};

Scene read_scene(const LoadedPage& page, Typefaces& typefaces);

// Paints the annotations with these boxes over all else.
void add_covers(Scene& scene, std::span<const Box> covers);

// Whether the eye can hardly tell the two colours apart.
bool look_alike(std::uint32_t a, std::uint32_t b);

struct Ink {
  std::uint32_t color = 0;
  unsigned alpha = 0xFF;
};

Ink fill_of(pdfium::Object* object);
Ink stroke_of(pdfium::Object* object);

}  // namespace bifolio::pdf
