#include "pdf/content.h"

#include "pdf/spaces.h"
#include "pdf/words.h"

namespace bifolio::pdf {
namespace {

// Moves the words into the page, with the fonts that they use.
void add_runs(std::vector<Word>& words, const Scene& scene, PageContent& content) {
  std::vector<std::array<int, 2>> indexes(scene.typefaces.size(), {kNone, kNone});
  content.runs.reserve(words.size());
  for (Word& word : words) {
    int& index = indexes[word.run.font][word.thickened];
    if (index == kNone) {
      index = content.fonts.size();
      content.fonts.push_back(scene.typefaces[word.run.font].font);
      content.fonts.back().bold |= word.thickened;
    }
    word.run.font = index;
    word.run.tag = kNone;
    content.runs.push_back(std::move(word.run));
  }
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
  auto [glyphs, alphabets] = read_glyphs(page, scene);
  join_accents(glyphs, scene);
  find_spaces(glyphs, scene);
  std::vector<Word> words = form_words(glyphs, scene);
  add_runs(words, scene, content);
  for (const Image& image : scene.images) content.pictures.push_back({image.box});
  if (content.runs.empty() && !scene.images.empty())
    content.unread.push_back({Unread::Cause::scan, page.bounds(), scene.images.front().pixels_per_point});
  content.rules = std::move(scene.rules);
  content.fills = std::move(scene.fills);
  content.drawings = std::move(scene.drawings);
  return content;
}

}  // namespace bifolio::pdf
