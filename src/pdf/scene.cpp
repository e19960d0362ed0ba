#include "pdf/scene.h"

#include <cmath>
#include <unordered_map>

#include "pdf/paths.h"

namespace bifolio::pdf {
namespace {

constexpr int kColorTolerance = 12;  // Of 255, in each channel.
constexpr float kMostlyShown = 0.8F, kSlightStretch = 0.5F;
// A picture of one colour packs into less, and one of this size is quick to draw.
constexpr unsigned long kEvenBytes = 1024;
constexpr float kFewPixels = 250'000;

// Text rendering modes, without the 4 that adds clipping.
enum : int { kFilled, kStroked, kFilledAndStroked, kUnpainted, kClipsToo };

// What a form hands down to the objects in it.
struct Context {
  Transform to_display;
  Box clip;
  Marks marks;
  int depth = 0;
};

Ink ink_of(auto get, pdfium::Object* object) {
  unsigned red = 0, green = 0, blue = 0, alpha = 0xFF;
  get(object, &red, &green, &blue, &alpha);
  return {red << 16 | green << 8 | blue, alpha};
}

Box bounds_of(pdfium::Object* object, const Transform& to_display) {
  Box box;
  FPDFPageObj_GetBounds(object, &box.left, &box.top, &box.right, &box.bottom);
  return to_display(box);
}

bool is_finite(const Box& box) { return std::isfinite(box.left + box.top + box.right + box.bottom); }

// A hash of its name. Membership dictionaries have none, and are told apart by their place in memory.
std::uint32_t layer_of(pdfium::Mark* mark) {
  char16_t name[128]{};
  unsigned long needed = 0;
  const bool is_named = FPDFPageObjMark_GetParamStringValue(mark, "Name", name, sizeof name, &needed) != 0;
  return (is_named ? std::hash<std::u16string_view>{}(name) : std::hash<pdfium::Mark*>{}(mark)) | 1;
}

class SceneReader {
 public:
  SceneReader(Typefaces& typefaces, bool has_hidden_forms)
      : typefaces_(typefaces), has_hidden_forms_(has_hidden_forms) {}

  void add(pdfium::Object* object, const Context& context) {
    const Box box = bounds_of(object, context.to_display);
    if (!is_finite(box)) return;
    const Box clip = clip_of(object, context);
    const Box shown = intersect(box, clip);
    ++order_;
    switch (FPDFPageObj_GetType(object)) {
      case pdfium::kObjectText:
        return add_text(object, context, box, clip);
      case pdfium::kObjectPath:
        if (shown.width() >= 0 && shown.height() >= 0) add_path(object, context, shown, clip);
        return;
      case pdfium::kObjectImage:
        if (!shown.empty()) add_image(object, context, box, shown);
        return;
      case pdfium::kObjectShading:
        if (shown.empty()) return;
        scene_.drawings.push_back(shown);
        return scene_.paints.push_back({.kind = Paint::Kind::picture, .box = shown, .order = order_});
      case pdfium::kObjectForm:
        return add_form(object, context, clip);
      default:
        return;
    }
  }

  // A form numbers its content by itself. Its ids are the page's only where the whole page was wrapped in it.
  Scene finish() && {
    const auto forget = [&](Marks& marks) {
      if (marks.id_is_in_form && has_page_ids_) marks.id = kNone;
    };
    for (TextObject& text : scene_.texts) forget(text.marks);
    for (Image& image : scene_.images) forget(image.marks);
    return std::move(scene_);
  }

 private:
  void add_form(pdfium::Object* form, const Context& outer, const Box& clip) {
    if (outer.depth >= kDeepestForm) {
      scene_.has_forms_too_deep = true;
      return;
    }
    Context inner{matrix_of(form).then(outer.to_display), clip, marks_of(form, outer), outer.depth + 1};
    // PDFium does not say which form is the hidden one, so each counts as a layer.
    if (has_hidden_forms_) inner.marks.layer = order_;
    const int count = FPDFFormObj_CountObjects(form);
    for (int i = 0; i < count; ++i) add(FPDFFormObj_GetObject(form, i), inner);
  }

  void add_text(pdfium::Object* object, const Context& context, const Box& box, const Box& clip) {
    const Transform m = matrix_of(object).then(context.to_display);
    float nominal_size = 0;
    FPDFTextObj_GetFontSize(object, &nominal_size);
    const float stretch = std::copysign(std::sqrt(m.a * m.a + m.b * m.b), nominal_size);
    // The height at right angles to the baseline, which neither slant nor horizontal scaling changes.
    const float size = std::abs(nominal_size * (m.a * m.d - m.b * m.c) / stretch);
    if (!std::isnormal(size)) return;

    const int mode = FPDFTextObj_GetTextRenderMode(object);
    const int painting = mode % kClipsToo;
    Ink ink = painting == kStroked ? stroke_of(object) : fill_of(object);
    if (painting == kFilledAndStroked && (ink.alpha == 0 || ink.color == kWhite)) ink = stroke_of(object);
    scene_.texts.push_back({.handle = object,
                            .order = order_,
                            .typeface = typeface_of(FPDFTextObj_GetFont(object)),
                            .box = box,
                            .clip = clip,
                            .origin = {m.e, m.f},
                            .axis = {m.a / stretch, m.b / stretch},
                            .size = size,
                            .color = ink.color,
                            .invisible = mode == kUnpainted || ink.alpha == 0,
                            .thickened = painting == kFilledAndStroked,
                            .slant = (m.a * m.c + m.b * m.d) / std::abs(m.a * m.d - m.b * m.c),
                            .marks = marks_of(object, context),
                            .actual_text = actual_text_of(object)});
  }

  const pdfium::Mark* actual_text_of(pdfium::Object* object) {
    const int count = FPDFPageObj_CountMarks(object);
    pdfium::Mark* innermost = count > 0 ? FPDFPageObj_GetMark(object, count - 1) : nullptr;
    if (innermost != last_spelling_.first)
      last_spelling_ = {innermost,
                        innermost && FPDFPageObjMark_GetParamValueType(innermost, "ActualText") != 0};
    return last_spelling_.second ? innermost : nullptr;
  }

  void add_path(pdfium::Object* object, const Context& context, const Box& shown, const Box& clip) {
    const std::size_t earlier_rules = scene_.rules.size();
    paths_.add(object, matrix_of(object).then(context.to_display), clip, order_);
    const Marks marks = marks_of(object, context);
    for (Rule& rule : std::span(scene_.rules).subspan(earlier_rules)) {
      rule.layer = marks.layer;
      rule.handle = object;
    }
    const int id = marks.id;
    if (id == kNone || marks.id_is_in_form) return;
    if (scene_.marked_art.empty() || scene_.marked_art.back().tag != id)
      scene_.marked_art.push_back({shown, id});
    scene_.marked_art.back().box = unite(scene_.marked_art.back().box, shown);
  }

  void add_image(pdfium::Object* object, const Context& context, const Box& box, const Box& shown) {
    if (is_rule(shown)) return scene_.rules.push_back({shown, order_});
    unsigned width = 0, height = 0;
    FPDFImageObj_GetImagePixelSize(object, &width, &height);
    const float pixels = static_cast<float>(width) * static_cast<float>(height);
    const float aspect_change = (box.width() * height) / (box.height() * width);
    const bool is_plain =
        shown.area() > kMostlyShown * box.area() && std::abs(aspect_change - 1) < kSlightStretch;
    scene_.images.push_back(
        {object, shown, std::sqrt(pixels / box.area()), is_plain, marks_of(object, context)});
    const bool may_be_even =
        pixels <= kFewPixels && FPDFImageObj_GetImageDataRaw(object, nullptr, 0) <= kEvenBytes;
    scene_.paints.push_back({.kind = Paint::Kind::picture,
                             .box = shown,
                             .order = order_,
                             .opaque = true,
                             .may_be_even = may_be_even});
  }

  int typeface_of(pdfium::Font* font) {
    if (font == last_font_.first) return last_font_.second;
    const auto [entry, is_new] = font_indexes_.try_emplace(font, scene_.typefaces.size());
    if (is_new) scene_.typefaces.push_back(typefaces_.of(font));
    last_font_ = *entry;
    return entry->second;
  }

  Marks marks_of(pdfium::Object* object, const Context& context) {
    Marks marks = context.marks;
    const int count = FPDFPageObj_CountMarks(object);
    if (count <= 0) return marks;
    // Neighbours share their marks, and a mark's name is costly to fetch.
    pdfium::Mark* innermost = FPDFPageObj_GetMark(object, count - 1);
    if (innermost == last_marks_.first) return last_marks_.second;
    // The ids inside a form are its own, so the id of the form as a whole comes first.
    if (marks.id == kNone) {
      marks.id = FPDFPageObj_GetMarkedContentID(object);
      marks.id_is_in_form = marks.id != kNone && context.depth > 0;
      has_page_ids_ |= marks.id != kNone && context.depth == 0;
    }
    for (int i = 0; i < count; ++i) {
      char16_t buffer[16]{};
      unsigned long needed = 0;
      pdfium::Mark* mark = FPDFPageObj_GetMark(object, i);
      FPDFPageObjMark_GetName(mark, buffer, sizeof buffer, &needed);
      const std::u16string_view name(buffer);
      marks.artifact |= name == u"Artifact";
      if (name == u"OC") marks.layer += layer_of(mark);
    }
    scene_.has_content_ids |= marks.id != kNone;
    last_marks_ = {innermost, marks};
    return marks;
  }

  Box clip_of(pdfium::Object* object, const Context& context) {
    Box clip = context.clip;
    pdfium::ClipPath* paths = FPDFPageObj_GetClipPath(object);
    const int count = FPDFClipPath_CountPaths(paths);
    for (int path = 0; path < count; ++path) {
      // Many objects share one clip, which may be as intricate as a coastline.
      pdfium::Segment* first = FPDFClipPath_GetPathSegment(paths, path, 0);
      if (!first) continue;
      const auto [entry, is_new] = clip_boxes_.try_emplace(first);
      if (is_new) {
        const Point start = point_of(first);
        Box box{start.x, start.y, start.x, start.y};
        const int segments = FPDFClipPath_CountPathSegments(paths, path);
        for (int i = 1; i < segments; ++i) extend(box, point_of(FPDFClipPath_GetPathSegment(paths, path, i)));
        entry->second = context.to_display(box);
      }
      if (is_finite(entry->second)) clip = intersect(clip, entry->second);
    }
    return clip;
  }

  Typefaces& typefaces_;
  bool has_hidden_forms_;
  Scene scene_;
  bool has_page_ids_ = false;
  PathReader paths_{scene_};
  int order_ = 0;
  std::unordered_map<pdfium::Font*, int> font_indexes_;
  std::pair<pdfium::Font*, int> last_font_{};
  std::pair<pdfium::Mark*, Marks> last_marks_{};
  std::pair<pdfium::Mark*, bool> last_spelling_{};
  std::unordered_map<pdfium::Segment*, Box> clip_boxes_;
};

}  // namespace

Scene read_scene(const LoadedPage& page, Typefaces& typefaces) {
  SceneReader reader(typefaces, page.entries().has_hidden_forms);
  const Context context{.to_display = page.to_display(), .clip = page.bounds()};
  const int count = FPDFPage_CountObjects(page.handle());
  for (int i = 0; i < count; ++i) reader.add(FPDFPage_GetObject(page.handle(), i), context);
  return std::move(reader).finish();
}

void add_covers(Scene& scene, std::span<const Box> covers) {
  scene.has_covers = !covers.empty();
  for (const Box& box : covers) scene.paints.push_back({.box = box, .order = kLast, .opaque = true});
}

bool look_alike(std::uint32_t a, std::uint32_t b) {
  const auto near = [&](int shift) {
    return std::abs(static_cast<int>(a >> shift & 0xFF) - static_cast<int>(b >> shift & 0xFF)) <=
           kColorTolerance;
  };
  return near(0) && near(8) && near(16);
}

Ink fill_of(pdfium::Object* object) { return ink_of(pdfium::FPDFPageObj_GetFillColor, object); }
Ink stroke_of(pdfium::Object* object) { return ink_of(pdfium::FPDFPageObj_GetStrokeColor, object); }

}  // namespace bifolio::pdf
