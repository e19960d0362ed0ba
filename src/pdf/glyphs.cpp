// The one loop that runs for every character, so it asks PDFium only for what differs between the glyphs of
// a text object. PDFium's text page has already dropped nearby duplicates, put /ActualText in place, sorted
// the neighbouring objects of a line from left to right, and made up spaces and line ends.
#include "pdf/glyphs.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "model/error.h"
#include "model/tex.h"
#include "pdf/unmapped.h"

namespace bifolio::pdf {
namespace {

constexpr char32_t kLineEndHyphen = 2;  // What PDFium puts in the place of one.
constexpr char32_t kFirstBigOperator = U'∏';
// In ems. A taller bracket than any formula has is in a Type 3 font whose scale is not known yet.
constexpr float kTallestTextBracket = 1.3F, kTallestBracket = 4;
constexpr float kNoGap = 0.05F;        // Ems.
constexpr float kSmallLetter = 0.58F;  // Ems. No letter without an ascender is higher.
constexpr float kMathAxis = 0.25F;     // Ems above the baseline.

bool is_high_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDBFF; }
bool is_low_surrogate(char32_t c) { return c >= 0xDC00 && c <= 0xDFFF; }

// Finds a text object by its handle. They are asked for nearly in order.
class ObjectFinder {
 public:
  explicit ObjectFinder(const std::vector<TextObject>& texts) : texts_(texts) {}

  int find(pdfium::Object* handle) {
    constexpr int kLookAhead = 8;
    for (int i = last_; i < std::min<int>(last_ + kLookAhead, texts_.size()); ++i)
      if (texts_[i].handle == handle) return last_ = i;
    if (indexes_.empty())
      for (int i = 0; i < texts_.size(); ++i) indexes_.emplace(texts_[i].handle, i);
    const auto found = indexes_.find(handle);
    return found == indexes_.end() ? kNone : last_ = found->second;
  }

 private:
  const std::vector<TextObject>& texts_;
  std::unordered_map<pdfium::Object*, int> indexes_;
  int last_ = 0;
};

class GlyphReader {
 public:
  GlyphReader(const LoadedPage& page, const Scene& scene)
      : page_(page), scene_(scene), text_(FPDFText_LoadPage(page.handle())), finder_(scene.texts) {
    if (!text_) fail(ErrorCode::damaged, "the text of page {} is damaged", page.number());
  }

  PageGlyphs read() && {
    const int count = FPDFText_CountChars(text_.get());
    result_.glyphs.reserve(std::max(count, 0));
    result_.alphabets.resize(scene_.typefaces.size());
    for (int i = 0; i < count; ++i) read_character(i);
    return std::move(result_);
  }

 private:
  void read_character(int& index) {
    char32_t code = FPDFText_GetUnicode(text_.get(), index);
    if (code <= ' ' && FPDFText_IsGenerated(text_.get(), index) == 1) {
      if (code == ' ') space_ = std::max(space_, Glyph::Space::guessed);
      return;
    }
    if (!enter(FPDFText_GetTextObject(text_.get(), index))) return;
    bool mapped = (typeface_->glyphless || FPDFText_HasUnicodeMapError(text_.get(), index) == 0) && code != 0;
    if (code == kLineEndHyphen && FPDFText_IsHyphen(text_.get(), index) == 1) code = '-';
    if (is_high_surrogate(code)) {
      const char32_t low = FPDFText_GetUnicode(text_.get(), index + 1);
      if (mapped && is_low_surrogate(low)) {
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        ++index;
      }
    }
    if (typeface_->encoding && mapped) code = take_ligature(code, index);
    const char32_t reported = code;
    if (!mapped || code < ' ' || code > '~' || typeface_->repertoire != Repertoire::text)
      code = resolve_character(code, mapped, typeface_->repertoire, typeface_->encoding);
    if (!mapped && typeface_->repertoire == Repertoire::text && is_moved_in_tex(code))
      code = tex_punctuation(code, ink_from_origin(index));
    const char32_t likeness =
        code == kReplacementCharacter || (!mapped && code != ' ') ? likeness_of(index) : 0;
    // A font that is not embedded may only lack the glyph here.
    if (likeness == ' ' && FPDFFont_GetIsEmbedded(typeface_->handle) == 1 && !scene_.texts[object_].invisible)
      code = ' ';
    has_right_to_left_ |= code >= 0x590 && is_right_to_left(code);
    if (code == ' ' && !has_right_to_left_) {
      space_ = Glyph::Space::written;
      space_index_ = index;
    } else if (code != 0) {
      add(index,
          {.code = code, .reported = reported, .likeness = likeness, .object = object_, .mapped = mapped});
    }
  }

  // A symbol that is named after a ligature comes as the ligature's letters.
  char32_t take_ligature(char32_t first, int& index) const {
    constexpr std::size_t kLongest = 3;
    if (first > 'z' || !is_letter(first)) return first;
    std::u32string letters(1, first);
    while (letters.size() < kLongest && origin_of(index + letters.size()) == origin_of(index))
      letters.push_back(FPDFText_GetUnicode(text_.get(), index + letters.size()));
    while (letters.size() > 1 && !ligature_of(letters)) letters.pop_back();
    index += letters.size() - 1;
    return letters.size() > 1 ? ligature_of(letters) : first;
  }

  bool enter(pdfium::Object* handle) {
    if (handle == handle_) return object_ != kNone;
    handle_ = handle;
    object_ = finder_.find(handle);
    last_origin_ = {NAN, NAN};
    if (object_ == kNone) return false;
    const TextObject& text = scene_.texts[object_];
    typeface_ = &scene_.typefaces[text.typeface];
    to_line_ = page_.to_display().then(page_to_line(text.axis));
    return true;
  }

  void add(int index, Glyph glyph) {
    const TextObject& text = scene_.texts[object_];
    const Point origin = origin_of(index);
    pdfium::Rect loose{};
    FPDFText_GetLooseCharBox(text_.get(), index, &loose);
    Box& box = glyph.box = in_line(loose, origin);
    if (!std::isfinite(box.left + box.top + box.right + box.bottom)) return;
    if (glyph.code == ' ' && box.width() == 0) return;  // Its place is not known, so its gap must do.
    box.right -= std::max(0.F, text.slant) * (origin.y - box.top);

    // The characters of a ligature or of /ActualText all have one origin.
    glyph.continues = origin == std::exchange(last_origin_, origin);
    box.left = glyph.continues || !has_right_to_left_ ? std::max(box.left, origin.x) : origin.x;
    box.right = std::max(box.left, box.right);
    glyph.axis = text.axis;
    glyph.baseline = origin.y;
    if (may_stretch(glyph.code)) fit_to_ink(glyph, ink_of(index, origin), text.size);
    if (is_phi_of_formula(glyph.code))
      glyph.code = origin.y - ink_of(index, origin).top > kSmallLetter * text.size ? U'ϕ' : U'φ';
    glyph.space_before = space_before(glyph, text);
    space_ = Glyph::Space::none;
    if (const char32_t lower = glyph.code | 0x20; lower >= 'a' && lower <= 'z' && !glyph.continues)
      sample_letter(index, glyph.code, origin, box);
    result_.glyphs.push_back(glyph);
  }

  char32_t likeness_of(int index) const {
    if (typeface_->type3) return 0;  // Its scale is not known yet.
    return punctuation_shaped_like(ink_from_origin(index));
  }

  // In ems.
  Box ink_from_origin(int index) const {
    const Point origin = origin_of(index);
    return Transform{.e = -origin.x, .f = -origin.y}(ink_of(index, origin))
        .scaled(1 / scene_.texts[object_].size);
  }

  // Maps disagree about which phi has the upright stroke, and a formula may use both.
  bool is_phi_of_formula(char32_t code) const {
    return (code == U'φ' || code == U'ϕ') && typeface_->font.math &&
           (typeface_->repertoire == Repertoire::math || typeface_->font.italic);
  }

  bool may_stretch(char32_t code) const {
    return (typeface_->font.math || typeface_->type3 || code >= kFirstBigOperator) && is_stretchy(code);
  }

  // Big operators and brackets hang from their origin, and are centred on the axis of their line.
  void fit_to_ink(Glyph& glyph, const Box& ink, float size) const {
    const bool may_be_text = !typeface_->font.math && glyph.code < kFirstBigOperator;
    if (may_be_text && (ink.height() < kTallestTextBracket * size || ink.height() > kTallestBracket * size))
      return;
    glyph.stretchy = true;
    glyph.box = {glyph.box.left, ink.top, glyph.box.right, ink.bottom};
    if (tex::accent_command(glyph.code).empty()) glyph.baseline = ink.center().y + kMathAxis * size;
  }

  Glyph::Space space_before(const Glyph& glyph, const TextObject& text) const {
    if (result_.glyphs.empty() || glyph.continues || text.invisible) return space_;
    const Glyph& previous = result_.glyphs.back();
    if (previous.baseline != glyph.baseline) return space_;
    const float gap = (glyph.box.left - previous.box.right) / text.size;
    // PDFium passes over a text object that is only a space.
    if (previous.object + 1 < object_ && scene_.texts[object_ - 1].box.empty() && gap > kNoGap)
      return Glyph::Space::written;
    if (space_ != Glyph::Space::written || std::abs(gap) > kNoGap) return space_;
    // A space may lie under a ligature, or be kerned away again.
    const bool is_cancelled = (previous.continues && previous.code != 'f') ||
                              std::abs(glyph.box.left - origin_of(space_index_).x) < kNoGap * text.size;
    return is_cancelled ? Glyph::Space::none : space_;
  }

  Point origin_of(int index) const {
    double x = 0, y = 0;
    FPDFText_GetCharOrigin(text_.get(), index, &x, &y);
    return to_line_(Point{static_cast<float>(x), static_cast<float>(y)});
  }

  void sample_letter(int index, char32_t letter, Point origin, const Box& box) {
    const TextObject& text = scene_.texts[object_];
    Alphabet& alphabet = result_.alphabets[text.typeface];
    const std::uint64_t bit = std::uint64_t{1} << (letter - 'A');
    if (alphabet.seen & bit) return;
    alphabet.seen |= bit;
    const Box ink = ink_of(index, origin);
    alphabet.letters.push_back({static_cast<char>(letter), (origin.y - ink.top) / text.size,
                                (ink.bottom - origin.y) / text.size, box.width() / text.size});
  }

  Box ink_of(int index, Point origin) const {
    double left = 0, right = 0, bottom = 0, top = 0;
    FPDFText_GetCharBox(text_.get(), index, &left, &right, &bottom, &top);
    return in_line({static_cast<float>(left), static_cast<float>(top), static_cast<float>(right),
                    static_cast<float>(bottom)},
                   origin);
  }

  Box in_line(const pdfium::Rect& rect, Point origin) const {
    constexpr float kSquare = 1e-3F;
    const Point a = to_line_(Point{rect.left, rect.top}), b = to_line_(Point{rect.right, rect.bottom});
    if (std::abs(to_line_.a * to_line_.b) < kSquare) return to_box({a.x, a.y, b.x, b.y});
    // Around slanted text PDFium's box is too large, but its middle is right.
    const Point middle{(a.x + b.x) / 2, (a.y + b.y) / 2};
    const float half = scene_.texts[object_].size / 2;
    return {origin.x, middle.y - half, std::max(origin.x, 2 * middle.x - origin.x), middle.y + half};
  }

  const LoadedPage& page_;
  const Scene& scene_;
  OwnedTextPage text_;
  ObjectFinder finder_;
  PageGlyphs result_;
  Glyph::Space space_ = Glyph::Space::none;
  int space_index_ = 0;
  bool has_right_to_left_ = false;

  // Of the text object in hand.
  pdfium::Object* handle_ = nullptr;
  int object_ = kNone;
  const Typeface* typeface_ = nullptr;
  Transform to_line_;
  Point last_origin_;
};

// PDFium's sorting from left to right shuffles text that runs any other way.
void restore_turned_order(std::vector<Glyph>& glyphs) {
  const auto is_turned = [](const Glyph& glyph) { return glyph.axis.x < 0.9F; };
  for (auto begin = std::ranges::find_if(glyphs, is_turned); begin != glyphs.end();) {
    const auto end = std::find_if_not(begin, glyphs.end(), is_turned);
    if (!std::ranges::is_sorted(begin, end, {}, &Glyph::object)) {
      std::ranges::stable_sort(begin, end, {}, &Glyph::object);
      for (auto glyph = begin + 1; glyph < end; ++glyph)
        if (glyph->object != glyph[-1].object) glyph->space_before = Glyph::Space::none;
    }
    begin = std::find_if(end, glyphs.end(), is_turned);
  }
}

}  // namespace

PageGlyphs read_glyphs(const LoadedPage& page, const Scene& scene) {
  if (scene.texts.empty()) return {};
  PageGlyphs result = GlyphReader(page, scene).read();
  restore_turned_order(result.glyphs);
  return result;
}

}  // namespace bifolio::pdf
