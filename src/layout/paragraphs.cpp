// A typesetter shows a new paragraph in one of five ways: space, another style, a marker, an indent, or a
// line that ends although the next word would have fitted. Against all of them stands the wording: a full
// line that stops in mid-sentence, followed by a small letter, runs on, even past a tall formula or a stray
// bold word.
#include "layout/paragraphs.h"

#include <algorithm>
#include <cmath>

#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// All in ems. Each pair is for a text layer and for a scan, whose sizes and baselines are estimates.
constexpr float kExtraSpace[] = {0.17f, 0.38f};  // Beyond the leading.
constexpr float kOtherSize[] = {0.06f, 0.24f};
constexpr float kOtherSizeInSentence[] = {0.22f, 0.42f};
constexpr float kIndent[] = {0.55f, 0.62f};
constexpr float kLoosestLeading = 1.65f;  // Where the page gives no example.
constexpr float kDoubleSpacing = 2.9f;
constexpr float kStretchedLeading = 0.7f;  // What a tall formula may add.
constexpr float kSlack = 1.2f;             // The space before a word, and the margin's own uncertainty.
constexpr float kShortestWrapped = 9;      // No column is narrower.
constexpr float kCodeGap = 4.2f;           // Two blank lines.
constexpr float kRaggedFill = 0.8f, kTitleFill = 0.6f;  // Of the measure: the shortest line that wraps.
constexpr std::size_t kProseShare = 12;  // On a page with any prose, one line in so many runs on.
constexpr float kSizeClass = 0.04f;      // Sizes this close share a leading.

bool is_address(const LineFacts& line) {
  return line.text.starts_with("http") || line.text.starts_with("www.") ||
         (line.text.contains('@') && !line.text.contains(' '));
}

bool opens_small(const LineFacts& line) {
  return line.marker == 0 && is_lower(first_code_point(line.text)) && !is_address(line);
}

bool has_same_size(const LineFacts& a, const LineFacts& b) {
  return std::abs(a.size - b.size) <= kOtherSize[a.estimated] * std::max(a.size, b.size);
}

bool would_have_fitted(const LineFacts& a, const LineFacts& b, float margin) {
  return margin - a.box.right > b.first_word + kSlack * a.size;
}

bool runs_on(const LineFacts& a, const LineFacts& b) {
  return opens_small(b) && !b.bullet && !ends_sentence(a.text) && !a.tabbed &&
         !(b.monospace && ends_with_colon(a.text)) && a.box.width() > kShortestWrapped * a.size;
}

// The line is full and stops in mid-sentence, in any script.
bool wraps(const LineFacts& a, const LineFacts& b, float margin) {
  return !would_have_fitted(a, b, margin) && !ends_sentence(a.text) && !ends_with_colon(a.text) &&
         !a.tabbed && b.marker == 0 && !b.bullet && a.box.width() > kShortestWrapped * a.size;
}

// It has the small words of a sentence, which the lines of a receipt or a form have not.
bool is_wordy(const LineFacts& line) {
  constexpr int kFewestWords = 4;
  int words = 0;
  for (std::size_t i = 1; i < line.text.size(); ++i)
    words += line.text[i - 1] == ' ' && is_lower(first_code_point(std::string_view(line.text).substr(i)));
  return words >= kFewestWords;
}

// "SUMMARY:" or a bold "Keywords:".
bool opens_with_label(const LineFacts& line) {
  constexpr std::size_t kLongestLabel = 32;
  const std::size_t colon = line.text.find(':');
  return colon < kLongestLabel &&
         (line.opens_bold || is_all_capitals(std::string_view(line.text).substr(0, colon)));
}

bool is_caseless(const LineFacts& line) {
  const char32_t c = first_code_point(line.text);
  return is_letter(c) && !is_upper(c) && !is_lower(c);
}

bool are_centred(const LineFacts& a, const LineFacts& b) {
  return std::abs(a.box.center().x - b.box.center().x) < 0.4f * a.size &&
         std::abs(a.box.left - b.box.left) > 0.1f * a.size;
}

// "Chapter 3", and its title below it.
bool is_chapter_opening(const LineFacts& a, const LineFacts& b) {
  return a.text.size() < 16 && b.size > 0.95f * a.size && b.baseline - a.baseline < 3 * b.size &&
         is_division_label(a.text) && !is_digit(a.text[0]) &&
         (b.bold || b.size > 1.1f * a.size || is_all_capitals(b.text)) && section_depth(b.text) == 0;
}

bool hangs_under_number(const LineFacts& a, const LineFacts& b) {
  return a.text_left > a.box.left && std::abs(b.box.left - a.text_left) < a.size / 8 &&
         b.box.width() < 2.5f * a.box.width();
}

class Splitter {
 public:
  Splitter(const Passage& passage, const Leading& leading)
      : lines_(passage.facts), column_(passage.column), leading_(leading) {}

  std::vector<Paragraph> split() const {
    std::vector<Paragraph> paragraphs;
    for (std::size_t begin = 0, end = 1; begin < lines_.size(); begin = end++) {
      while (end < lines_.size() && !is_set_apart(lines_[end - 1], lines_[end])) ++end;
      split_group(begin, end, paragraphs);
    }
    return paragraphs;
  }

 private:
  bool is_set_apart(const LineFacts& a, const LineFacts& b) const {
    if (a.region != b.region || x_overlap(a.box, b.box) < -2 * a.size) return !(a.monospace && b.monospace);
    if (is_chapter_opening(a, b)) return false;
    const float size = std::max(a.size, b.size);
    const bool carries_on = runs_on(a, b) || (is_address(b) && !would_have_fitted(a, b, column_.right)) ||
                            (a.estimated && wraps(a, b, column_.right) && is_caseless(b));
    if (!has_same_size(a, b) &&
        !(carries_on && std::abs(a.size - b.size) < kOtherSizeInSentence[a.estimated] * size))
      return true;
    const float pitch = (b.baseline - a.baseline) / size, usual = leading_.for_size(size);
    if (runs_on(a, b)) return pitch > (usual > 0 ? usual + kStretchedLeading : kDoubleSpacing);
    const float allowed =
        wraps(a, b, column_.right) && a.bold == b.bold ? kExtraSpace[1] : kExtraSpace[a.estimated];
    return pitch > (usual > 0 ? usual + allowed : kLoosestLeading);
  }

  // An abstract or a quotation has a right margin of its own, which shows where a line wraps.
  float margin_of(std::size_t begin, std::size_t end) const {
    float furthest = -INFINITY;
    for (std::size_t i = begin; i < end; ++i) furthest = std::max(furthest, lines_[i].box.right);
    int flush = 0;
    for (std::size_t i = begin; i + 1 < end; ++i) {
      const LineFacts &a = lines_[i], &b = lines_[i + 1];
      if (runs_on(a, b) && !would_have_fitted(a, b, furthest)) return furthest;
      flush +=
          furthest - a.box.right < a.size / 2 && a.box.width() > 2 * kShortestWrapped * a.size && !a.tabbed;
    }
    return flush >= 2 ? furthest : column_.right;
  }

  // Splits lines that are evenly spaced and of one size.
  void split_group(std::size_t begin, std::size_t end, std::vector<Paragraph>& paragraphs) const {
    const float margin = margin_of(begin, end);
    for (std::size_t i = begin; i < end; ++i) {
      const LineFacts& line = lines_[i];
      if (!paragraphs.empty() && paragraphs.back().code && line.monospace && !line.bullet &&
          line.baseline - lines_[i - 1].baseline < kCodeGap * line.size)
        ++paragraphs.back().end;
      else if (i == begin || starts_paragraph(paragraphs.back(), margin))
        paragraphs.push_back({i, i + 1, line.monospace && !line.bullet && !opens_prose(i, end, margin)});
      else
        ++paragraphs.back().end;
    }
  }

  // A paragraph may open with a whole line of fixed-pitch type, such as an address on the web.
  bool opens_prose(std::size_t i, std::size_t end, float margin) const {
    return i + 1 < end && !lines_[i + 1].monospace && opens_small(lines_[i + 1]) &&
           !would_have_fitted(lines_[i], lines_[i + 1], margin);
  }

  // Whether the line after `current` starts another.
  bool starts_paragraph(const Paragraph& current, float margin) const {
    const LineFacts &first = lines_[current.begin], &a = lines_[current.end - 1], &b = lines_[current.end];
    if (current.code || b.bullet) return true;
    if (is_chapter_opening(a, b)) return false;
    const bool centred = are_centred(a, b);
    const bool stops_short = would_have_fitted(a, b, centred ? margin + a.box.left - column_.left : margin);
    if (b.monospace && stops_short && !first.monospace) return !is_address(b) || ends_with_colon(a.text);
    if (runs_on(a, b) && (!stops_short || a.bold == b.bold)) return false;
    if (!leading_.has_prose() && a.estimated && !a.bold && !is_wordy(a)) return true;
    if (is_caption_label(a.text)) return false;
    if (a.tabbed && (stops_short || b.tabbed || is_digit(last_code_point(a.text)))) return true;

    const bool opens_entry = b.marker > 0 || b.note_mark || section_depth(b.text) > 0;
    if (b.tabbed && !a.tabbed && !opens_entry && section_depth(first.text) > 0 &&
        b.box.left > first.box.left + a.size / 2)
      return false;  // An entry of a contents list takes two lines.

    const bool finished = stops_short || ends_sentence(a.text) || ends_with_colon(a.text);
    if (b.marker > 0 || b.note_mark) {
      const bool sibling =
          (first.marker > 0 || first.note_mark) && b.box.left < first.text_left + a.size / 4 &&
          (b.box.left < first.text_left - a.size / 4 || std::abs(b.box.left - first.box.left) < a.size / 4);
      if (sibling || (finished && (stops_short || !is_initial(b)))) return true;
    }
    if (changes_weight(a, b, stops_short, finished)) return true;
    const bool sibling_entry = section_depth(first.text) > 0 && is_digit(last_code_point(a.text));
    if (section_depth(b.text) > 1 && (finished || sibling_entry)) return true;
    if (ends_sentence(a.text) && opens_with_label(b) && opens_with_label(first)) return true;
    if (opens_caption(b.text) && finished && (stops_short || b.opens_bold)) return true;
    if (centred)
      return stops_short && !(is_display(a) || b.box.width() < a.box.width() / 2 || opens_small(b));
    if (changes_indent(current, finished)) return true;
    if (!stops_short) return false;
    // Ragged text is not always broken at the last word that fits, and titles are broken by hand.
    const float filled = a.box.width() / (margin - a.box.left);
    if (ends_sentence(a.text) || b.tabbed || b.opens_bold > a.bold) return true;
    if (is_display(a)) return filled < kTitleFill && (opens_entry || !hangs_under_number(a, b));
    return filled < kRaggedFill || ends_with_colon(a.text);
  }

  // "J. Smith" in a list of references.
  static bool is_initial(const LineFacts& line) {
    return line.marker == 2 && is_upper(line.text[0]) && line.text[1] == '.';
  }

  // Titles are broken into lines by hand.
  bool is_display(const LineFacts& line) const {
    return (line.bold || is_all_capitals(line.text) || leading_.for_size(line.size) == 0) &&
           !ends_sentence(line.text) && !ends_with_colon(line.text) &&
           (line.bold || line.size > column_.width() / 34);
  }

  // OCR is never sure of the weight, so there the bold line must also look like a heading.
  static bool changes_weight(const LineFacts& a, const LineFacts& b, bool stops_short, bool finished) {
    if (a.bold == b.bold) return false;
    if (a.estimated) return stops_short;
    return a.bold ? !b.opens_bold : finished;
  }

  bool changes_indent(const Paragraph& current, bool finished) const {
    const LineFacts &a = lines_[current.end - 1], &b = lines_[current.end];
    const float shift = (b.box.left - a.box.left) / a.size, indent = kIndent[a.estimated];
    if (std::abs(a.box.right - b.box.right) < a.size / 4 && std::abs(shift) > 5 && !finished)
      return false;  // Flush right.
    if (current.end - current.begin > 1) return std::abs(shift) > indent;
    if (a.marker > 0 || a.bullet) return shift < -indent && finished;
    // The second line may hang or come back from an indent, but if the third is back at the margin after a
    // finished line, the second opened a paragraph.
    const std::size_t third = current.end + 1;
    return shift > indent && ends_sentence(a.text) && third < lines_.size() && !opens_small(b) &&
           runs_on(b, lines_[third]) && b.box.left - lines_[third].box.left > indent * a.size;
  }

  std::span<const LineFacts> lines_;
  Box column_;
  const Leading& leading_;
};

}  // namespace

Leading::Leading(std::span<const Passage> passages) {
  std::vector<std::pair<float, float>> samples;
  std::size_t lines = 0, running = 0;
  for (const Passage& passage : passages)
    for (std::size_t i = 1; i < passage.facts.size(); ++i) {
      const LineFacts &a = passage.facts[i - 1], &b = passage.facts[i];
      const float size = (a.size + b.size) / 2, pitch = (b.baseline - a.baseline) / size;
      const bool sure = runs_on(a, b) || is_caseless(b);
      if ((runs_on(a, b) || wraps(a, b, passage.column.right)) && has_same_size(a, b) && a.bold == b.bold &&
          pitch < (sure ? kDoubleSpacing : kLoosestLeading))
        samples.emplace_back(size, pitch);
      ++lines;
      running += runs_on(a, b) || (is_caseless(b) && wraps(a, b, passage.column.right));
    }
  has_prose_ = running > lines / kProseShare || lines < kProseShare;
  std::ranges::sort(samples);
  for (auto begin = samples.begin(); begin != samples.end();) {
    const auto end = std::find_if(begin, samples.end(), [&](const auto& sample) {
      return sample.first > begin->first * (1 + kSizeClass);
    });
    const auto middle = begin + (end - begin - 1) / 2;
    std::ranges::nth_element(begin, middle, end, {}, &std::pair<float, float>::second);
    pitches_.push_back(*middle);
    begin = end;
  }
}

float Leading::for_size(float size) const {
  const auto found =
      std::ranges::lower_bound(pitches_, size * (1 - kSizeClass), {}, &std::pair<float, float>::first);
  return found != pitches_.end() && found->first <= size * (1 + kSizeClass) ? found->second : 0;
}

std::vector<Paragraph> find_paragraphs(const Passage& passage, const Leading& leading) {
  return Splitter(passage, leading).split();
}

}  // namespace bifolio::layout
