// PDFium's text page gives the glyphs, which are put in order and formed into words. Then the words that
// cannot be seen or believed are taken out.
#include "pdf/text.h"

#include <algorithm>

#include <fmt/format.h>

#include "pdf/accents.h"
#include "pdf/alphabets.h"
#include "pdf/bullets.h"
#include "pdf/duplicates.h"
#include "pdf/garbled.h"
#include "pdf/ligatures.h"
#include "pdf/ocr_layer.h"
#include "pdf/overprints.h"
#include "pdf/right_to_left.h"
#include "pdf/spaces.h"
#include "pdf/spelled.h"
#include "pdf/strikes.h"
#include "pdf/syllables.h"
#include "pdf/unmapped.h"
#include "pdf/vertical.h"
#include "pdf/visibility.h"
#include "pdf/words.h"

namespace bifolio::pdf {
namespace {

// Moves the words into the page, with the fonts that they use.
void add_runs(std::vector<Word>& words, const Scene& scene, PageContent& content) {
  constexpr std::array kUnused{kNone, kNone, kNone, kNone};  // Plain, bold, italic and both.
  std::vector indexes(scene.typefaces.size(), kUnused);
  content.runs.reserve(words.size());
  for (Word& word : words) {
    int& index = indexes[word.run.font][word.thickened + 2 * word.slanted];
    if (index == kNone) {
      index = content.fonts.size();
      Font& font = content.fonts.emplace_back(scene.typefaces[word.run.font].font);
      font.bold |= word.thickened;
      font.italic |= word.slanted;
    }
    word.run.font = index;
    content.runs.push_back(std::move(word.run));
  }
}

std::vector<Word> find_words(std::vector<Glyph>& glyphs, Scene& scene, const LoadedPage& page,
                             const Annotations& annotations, std::vector<Notice>& notices) {
  place_spelled_glyphs(glyphs, scene);
  join_syllables(glyphs, scene);
  settle_unmapped_glyphs(glyphs, scene);
  find_lettered_bullets(glyphs, scene);
  join_accents(glyphs, scene);
  turn_vertical_columns(glyphs, scene);
  const bool has_right_to_left = sort_right_to_left_lines(glyphs, scene);
  link_glyphs(glyphs, annotations.link_areas, scene);
  find_spaces(glyphs, scene);
  part_at_clips(glyphs, scene);
  if (const auto doubt = find_strikes(glyphs, scene, page, annotations)) notices.push_back(*doubt);
  std::vector<Word> words = form_words(glyphs, scene);
  if (has_right_to_left) spell_right_to_left_words(words);
  return words;
}

Notice hidden_notice(int words) {
  return {Notice::Kind::hidden, fmt::format("{} {} that a reader of the page cannot see {} left out.", words,
                                            words == 1 ? "word" : "words", words == 1 ? "was" : "were")};
}

int count_unknown(std::span<const Word> words) {
  int count = 0;
  for (const Word& word : words)
    count += std::ranges::count(word.glyphs, kReplacementCharacter, &Glyph::code);
  return count;
}

Notice unknown_notice(int characters) {
  return {
      Notice::Kind::doubtful,
      fmt::format("{} {} that the PDF does not name {} given as U+FFFD. View the page, or set ocr to force.",
                  characters, characters == 1 ? "character" : "characters", characters == 1 ? "is" : "are")};
}

}  // namespace

void add_text(const LoadedPage& page, Scene& scene, const Annotations& annotations, Catalog& catalog,
              PageContent& content) {
  auto [glyphs, alphabets] = read_glyphs(page, scene);
  spell_named_ligatures(glyphs, scene, page.number(), catalog);
  measure_typefaces(scene, alphabets);
  merge_twins(scene, glyphs);
  merge_overprints(glyphs, scene);
  scene.has_ocr_layer = has_ocr_layer(glyphs, scene);
  std::vector<Word> words = find_words(glyphs, scene, page, annotations, content.notices);
  if (const int hidden = drop_hidden_words(words, scene, page) + annotations.hidden_words)
    content.notices.push_back(hidden_notice(hidden));
  trim_clipped_words(words, scene);
  drop_repeated_words(words, scene);
  level_ocr_layer(words, scene);
  const std::optional<Unread> poor_layer = find_poor_ocr_layer(words, scene, page);
  content.unread = poor_layer ? std::vector{*poor_layer} : drop_garbled_words(words, scene, alphabets);
  if (const int unknown = count_unknown(words)) content.notices.push_back(unknown_notice(unknown));
  add_runs(words, scene, content);
}

}  // namespace bifolio::pdf
