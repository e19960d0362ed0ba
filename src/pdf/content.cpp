// A page is read in three steps. Its objects become a scene, which holds all but the characters. PDFium's
// text page then gives the glyphs, which are put in order and formed into words. Last, the words that cannot
// be seen or believed are taken out, and what the page shows but does not say is marked for OCR.
#include "pdf/content.h"

#include <algorithm>

#include <fmt/format.h>

#include "pdf/alphabets.h"
#include "pdf/annotations.h"
#include "pdf/drawn_letters.h"
#include "pdf/duplicates.h"
#include "pdf/garbled.h"
#include "pdf/pictures.h"
#include "pdf/right_to_left.h"
#include "pdf/spaces.h"
#include "pdf/spelled.h"
#include "pdf/tags.h"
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

std::vector<Word> find_words(std::vector<Glyph>& glyphs, const Scene& scene,
                             std::span<const LinkArea> links) {
  place_spelled_glyphs(glyphs, scene);
  settle_unmapped_glyphs(glyphs, scene);
  join_accents(glyphs, scene);
  turn_vertical_columns(glyphs, scene);
  const bool has_right_to_left = sort_right_to_left_lines(glyphs, scene);
  link_glyphs(glyphs, links, scene);
  find_spaces(glyphs, scene);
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

Notice too_deep_notice() {
  return {Notice::Kind::unread, fmt::format("Content nested more than {} levels deep was not read or drawn. "
                                            "Print the page to a new PDF from another viewer.",
                                            kDeepestForm)};
}

void add_text(const LoadedPage& page, Scene& scene, std::span<const LinkArea> links, PageContent& content) {
  auto [glyphs, alphabets] = read_glyphs(page, scene);
  measure_typefaces(scene, alphabets);
  merge_twins(scene, glyphs);
  scene.has_ocr_layer = has_ocr_layer(glyphs, scene);
  std::vector<Word> words = find_words(glyphs, scene, links);
  if (const int hidden = drop_hidden_words(words, scene, page))
    content.notices.push_back(hidden_notice(hidden));
  drop_repeated_words(words, scene);
  content.unread = drop_garbled_words(words, scene, alphabets);
  if (const int unknown = count_unknown(words)) content.notices.push_back(unknown_notice(unknown));
  add_runs(words, scene, content);
}

void add_unread_areas(const LoadedPage& page, const Scene& scene, Shared& shared, PageContent& content) {
  const UnreadPictures pictures = find_unread_pictures(page, scene, content.runs, shared.pictures);
  content.unread.append_range(pictures.areas);
  if (pictures.has_labels)
    content.notices.push_back(
        {Notice::Kind::info, "The labels in a picture were not read. View the page, or set ocr to force."});
  content.unread.append_range(find_drawn_letters(scene.outlines, !content.runs.empty()));
  const bool is_blank = scene.paints.empty() && scene.drawings.empty();
  if (content.runs.empty() && content.unread.empty() && !is_blank) content.unread = find_unread_art(page);
}

}  // namespace

PageContent read_content(const LoadedPage& page, Shared& shared) {
  PageContent content{.number = page.number(),
                      .width = page.bounds().width(),
                      .height = page.bounds().height(),
                      .label = fetch_text(pdfium::FPDF_GetPageLabel, shared.document, page.number() - 1),
                      .frame = page.bounds()};
  shared.typefaces.trim();
  Scene scene = read_scene(page, shared.typefaces);
  if (scene.has_forms_too_deep) content.notices.push_back(too_deep_notice());
  Annotations annotations = read_annotations(page, shared.document, shared.form);
  add_text(page, scene, annotations.link_areas, content);
  const bool is_tagged = scene.has_content_ids && shared.reads_tags;
  for (const Image& image : scene.images)
    content.pictures.push_back({image.box, is_tagged ? image.marks.id : kNone});
  if (is_tagged) {
    read_tags(page, scene.marked_art, content);
  } else {
    for (Run& run : content.runs) run.tag = kNone;
  }

  add_unread_areas(page, scene, shared, content);
  add_fields(annotations.fields, content);
  content.links = std::move(annotations.links);
  content.annotations = std::move(annotations.comments);
  content.rules = std::move(scene.rules);
  content.fills = std::move(scene.fills);
  content.drawings = std::move(scene.drawings);
  return content;
}

}  // namespace bifolio::pdf
