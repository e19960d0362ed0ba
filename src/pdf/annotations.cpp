#include "pdf/annotations.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "pdf/paths.h"
#include "pdf/rich_text.h"

namespace bifolio::pdf {
namespace {

constexpr float kWidestLine = 14;  // Points. The box of a drawn line has room for its ends and for a tremor.
constexpr float kPenOpacity = 0.7F;
constexpr std::size_t kMostStrokes = 500, kLongestTrack = 2000;  // More is a sketch, or handwriting.
constexpr std::array<int, 7> kMayBeOpaque{pdfium::kAnnotationFreeText,  pdfium::kAnnotationSquare,
                                          pdfium::kAnnotationCircle,    pdfium::kAnnotationPolygon,
                                          pdfium::kAnnotationHighlight, pdfium::kAnnotationStamp,
                                          pdfium::kAnnotationInk};

std::string address_of(pdfium::Annotation* annotation, pdfium::Document* document) {
  pdfium::Action* action = FPDFLink_GetAction(FPDFAnnot_GetLink(annotation));
  if (!action || FPDFAction_GetType(action) != pdfium::kActionUri) return {};
  std::string address = valid_utf8(trimmed(fetch<char>(pdfium::FPDFAction_GetURIPath, document, action)));
  std::erase_if(address, [](unsigned char c) { return c < ' '; });
  return address;
}

std::string entry_of(pdfium::Annotation* annotation, const char* key) {
  return fetch_text(pdfium::FPDFAnnot_GetStringValue, annotation, key);
}

std::string text_of(pdfium::Annotation* annotation) {
  std::string text = entry_of(annotation, "Contents");
  return text.empty() ? plain_text_of(entry_of(annotation, "RC")) : text;
}

int count_words(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\n'; };
  int count = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    count += !is_blank(text[i]) && (i == 0 || is_blank(text[i - 1]));
  return count;
}

// A highlighter's ink lets the words show.
bool is_marker(pdfium::Annotation* annotation) {
  float opacity = 1;
  return FPDFAnnot_GetNumberValue(annotation, "CA", &opacity) && opacity < kPenOpacity;
}

// Of a line or an ink annotation.
std::vector<std::vector<pdfium::Position>> tracks_of(pdfium::Annotation* annotation) {
  if (pdfium::Position start{}, end{}; FPDFAnnot_GetLine(annotation, &start, &end)) return {{start, end}};
  std::vector<std::vector<pdfium::Position>> tracks(FPDFAnnot_GetInkListCount(annotation));
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const std::size_t length = FPDFAnnot_GetInkListPath(annotation, i, nullptr, 0);
    tracks[i].resize(length <= kLongestTrack ? length : 0);
    FPDFAnnot_GetInkListPath(annotation, i, tracks[i].data(), tracks[i].size());
  }
  return tracks;
}

class AnnotationReader {
 public:
  AnnotationReader(const LoadedPage& page, pdfium::Document* document, Form& form)
      : page_(page), document_(document), form_(form) {}

  void add(pdfium::Annotation* annotation, int index) {
    pdfium::Rect rect{};
    if (!FPDFAnnot_GetRect(annotation, &rect)) return;
    const Box box = intersect(page_.to_display()(to_box(rect)), page_.bounds());
    const bool shows = box.width() >= 0 && box.height() >= 0 &&
                       (FPDFAnnot_GetFlags(annotation) & (pdfium::kFlagHidden | pdfium::kFlagNoView)) == 0;
    const int subtype = FPDFAnnot_GetSubtype(annotation);
    if (subtype == pdfium::kAnnotationPopup) return;  // It only shows the text of another annotation.
    if (subtype == pdfium::kAnnotationFile) add_attachment(annotation);
    if (subtype == pdfium::kAnnotationLink) {
      if (shows) add_link(annotation, box);
    } else if (subtype == pdfium::kAnnotationWidget) {
      add_widget(annotation, index, box, shows && !box.empty());
    } else if (shows) {
      add_marks(annotation, subtype, box);
      add_comment(annotation, subtype, {index, {box, text_of(annotation), entry_of(annotation, "T")}});
    } else {
      const bool is_drawn = subtype == pdfium::kAnnotationStamp || subtype == pdfium::kAnnotationWatermark;
      result_.hidden_words += std::max<int>(count_words(text_of(annotation)), is_drawn);
    }
  }

  Annotations finish() && { return std::move(result_); }

 private:
  void add_link(pdfium::Annotation* link, const Box& box) {
    std::string address = address_of(link, document_);
    if (address.empty()) return;
    const auto [entry, is_new] = link_indexes_.try_emplace(address, result_.links.size());
    if (is_new) result_.links.push_back(std::move(address));
    result_.link_areas.push_back({box, entry->second});
  }

  void add_attachment(pdfium::Annotation* annotation) {
    const std::string name =
        fetch_text(pdfium::FPDFAttachment_GetName, FPDFAnnot_GetFileAttachment(annotation));
    result_.attachments.push_back(name.empty() ? "a file without a name" : '"' + name + '"');
  }

  void add_widget(pdfium::Annotation* widget, int index, const Box& box, bool shows) {
    Field field = form_.read(widget, box);
    if (!shows) {
      if (!field.is_tick) result_.hidden_words += count_words(field.value);
    } else if (!field.value.empty()) {
      result_.fields.push_back(std::move(field));
    } else if (is_signed(widget)) {
      result_.stamps.push_back({index, {box}});
    }
  }

  bool is_signed(pdfium::Annotation* widget) {
    return FPDFAnnot_GetFormFieldType(form_.handle(), widget) == pdfium::kFieldSignature &&
           FPDFAnnot_HasKey(widget, "V") && FPDFAnnot_GetObjectCount(widget) > 0;
  }

  // What an annotation does to the text under it.
  void add_marks(pdfium::Annotation* annotation, int subtype, const Box& box) {
    if (std::ranges::contains(kMayBeOpaque, subtype)) result_.covers.push_back(box);
    if (subtype == pdfium::kAnnotationStrikeOut) add_struck_areas(annotation, box);
    if ((subtype != pdfium::kAnnotationLine && subtype != pdfium::kAnnotationInk) || is_marker(annotation))
      return;
    for (const std::vector<pdfium::Position>& track : tracks_of(annotation)) add_stroke(track);
    if (std::min(box.width(), box.height()) > kWidestLine) return;
    const auto [x, y] = box.center();
    result_.lines.push_back(
        {box.width() > box.height() ? Box{box.left, y, box.right, y} : Box{x, box.top, x, box.bottom}});
  }

  void add_stroke(std::span<const pdfium::Position> track) {
    Stroke stroke;
    for (const auto& [x, y] : track) {
      const Point point = stroke.points.emplace_back(page_.to_display()(Point{x, y}));
      stroke.box = unite(stroke.box, {point.x, point.y, point.x, point.y});
    }
    if (!is_rule(stroke.box) && result_.strokes.size() < kMostStrokes)
      result_.strokes.push_back(std::move(stroke));
  }

  void add_struck_areas(pdfium::Annotation* annotation, const Box& box) {
    const std::size_t count = FPDFAnnot_CountAttachmentPoints(annotation);
    if (count == 0) result_.struck_areas.push_back(box);
    for (std::size_t i = 0; i < count; ++i)
      if (pdfium::QuadPoints q{}; FPDFAnnot_GetAttachmentPoints(annotation, i, &q))
        result_.struck_areas.push_back(
            bounds(page_.to_display()(Quad{{{q.x1, q.y1}, {q.x2, q.y2}, {q.x3, q.y3}, {q.x4, q.y4}}})));
  }

  void add_comment(pdfium::Annotation* annotation, int subtype, Stamp stamp) {
    const bool is_text_box = subtype == pdfium::kAnnotationFreeText;
    const bool is_drawn = subtype == pdfium::kAnnotationStamp || subtype == pdfium::kAnnotationWatermark ||
                          (is_text_box && stamp.comment.text.empty());
    if (is_drawn && FPDFAnnot_GetObjectCount(annotation) > 0)
      return result_.stamps.push_back(std::move(stamp));
    // A viewer draws a standard stamp from its name.
    if (subtype == pdfium::kAnnotationStamp && stamp.comment.text.empty())
      stamp.comment.text = entry_of(annotation, "Name");
    if (!stamp.comment.text.empty())
      (is_text_box ? result_.text_boxes : result_.notes).push_back(std::move(stamp.comment));
  }

  const LoadedPage& page_;
  pdfium::Document* document_;
  Form& form_;
  Annotations result_;
  std::unordered_map<std::string, int> link_indexes_;
};

}  // namespace

Annotations read_annotations(const LoadedPage& page, pdfium::Document* document, Form& form) {
  AnnotationReader reader(page, document, form);
  const int count = FPDFPage_GetAnnotCount(page.handle());
  for (int i = 0; i < count; ++i)
    if (const OwnedAnnotation annotation{FPDFPage_GetAnnot(page.handle(), i)})
      reader.add(annotation.get(), i);
  return std::move(reader).finish();
}

void link_glyphs(std::span<Glyph> glyphs, std::span<const LinkArea> areas, const Scene& scene) {
  if (areas.empty()) return;
  int object = kNone;
  std::vector<LinkArea> near;
  for (Glyph& glyph : glyphs) {
    const TextObject& text = scene.texts[glyph.object];
    if (std::exchange(object, glyph.object) != glyph.object) {
      near.clear();
      for (const LinkArea& area : areas)
        if (!intersect(area.box, text.box.grown(text.size, text.size)).empty()) near.push_back(area);
    }
    if (near.empty()) continue;
    const Point middle = middle_of(glyph, scene);
    for (const LinkArea& area : near)
      if (area.box.contains(middle)) glyph.link = area.link;
  }
}

}  // namespace bifolio::pdf
