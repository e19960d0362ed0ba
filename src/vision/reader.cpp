#include "vision/reader.h"

#include <future>

#include <opencv2/core/utility.hpp>

#include "model/ocr_models.h"
#include "model/placement.h"
#include "vision/compose.h"
#include "vision/detector.h"
#include "vision/leaders/entries.h"
#include "vision/marks/bullets.h"
#include "vision/marks/lone_marks.h"
#include "vision/marks/scripts.h"
#include "vision/page_recognizer.h"
#include "vision/symbols/symbols.h"
#include "vision/tables/ruling.h"
#include "vision/watermark.h"

namespace bifolio::vision {
namespace {

RecognizedLines read_lines(const cv::Mat& picture, const OcrModels& names, Models& models,
                           const std::stop_token& stop) {
  const auto detect = [&](const cv::Mat& shown) {
    return detect_lines(shown, models.network(names.detector), models.pool(),
                        models.settings().max_image_side, stop);
  };
  RecognizedLines recognized = recognize_lines(picture, detect(picture), names, models, stop);
  if (recognized.turns % 2 == 0) return recognized;

  // The detector finds long lines on their side, but it merges and misses short ones, such as a table's
  // cells.
  const OrientedRect page =
      OrientedRect{{picture.cols / 2.F, picture.rows / 2.F}, picture.cols, picture.rows}.turned(
          recognized.turns);
  std::vector<FoundLine> lines = detect(crop(picture, page));
  for (FoundLine& line : lines) {
    for (OrientedRect* rect : {&line.rect, &line.core}) {
      rect->center = page.to_picture()(rect->center);
      rect->angle += page.angle;
    }
  }
  return recognize_lines(picture, lines, names, models, stop);
}

// The second reading is of the upright picture, since the short words that are left say little of its angle.
void read_without_leaders(cv::Mat& straight, PageContent& page, const auto& read_text) {
  const std::vector<Leader> leaders = find_leaders(straight, usual_size(page));
  if (leaders.empty()) return;
  straight = without_leaders(straight, leaders);
  PageContent again = read_text(straight, skew_of(leaders));
  restore_leaders(leaders, again);
  straight = upright(straight, again);
  move_onto_page(again, page.to_page);
  again.width = page.width;
  again.height = page.height;
  page = std::move(again);
}

// Takes a watermark out of the picture, and gives its words, in the picture's pixels.
std::optional<Run> take_watermark(cv::Mat& picture, const std::string& recognizer, Models& models) {
  const std::optional<Watermark> found = find_watermark(picture);
  if (!found) return {};
  const Recognition words = models.recognizer(recognizer).read({&found->line, 1}).front();
  if (words.confidence() < kClear) return {};  // It may be a note in pencil, or a stain.
  picture = without_watermark(picture, *found);
  return Run{.text = words.text(),
             .box = bounds(found->rect.quad()),
             .size = 1.F * found->rect.height,
             .space_before = true,
             .artifact = true,
             .confidence = words.confidence()};
}

void add_watermark(Run run, PageContent& page) {
  run.box = page.to_page.inverse()(run.box);
  run.baseline = run.box.center().y;
  page.runs.push_back(std::move(run));
}

}  // namespace

Reader::Reader(OcrSettings settings, ModelLocator locate) : models_(std::move(settings), std::move(locate)) {
  cv::setNumThreads(0);  // The cores are shared out here; OpenCV's own threads would only spin.
}

PageContent Reader::read(const cv::Mat& stamped, const OcrOptions& options, const std::stop_token& stop) {
  const OcrSettings& settings = models_.settings();
  const OcrModels names = ocr_models(settings, options);
  // On the first page, the recogniser loads while the lines are being found.
  [[maybe_unused]] const auto loading =
      std::async(std::launch::async, [&] { models_.recognizer(names.recognizer); });
  const std::vector<Seal> seals = find_seals(stamped);
  const auto read_text = [&](const cv::Mat& picture, std::optional<float> skew = {}) {
    return compose_page(picture.size(), read_lines(picture, names, models_, stop), skew);
  };
  cv::Mat picture = without_seals(stamped, seals);
  const std::optional<Run> watermark = take_watermark(picture, names.recognizer, models_);
  PageContent page = read_text(picture);
  cv::Mat straight = upright(picture, page);
  if (may_have_leaders(page)) read_without_leaders(straight, page, read_text);
  regions_.add_regions(straight, options.model == ModelSize::server || settings.full_layout, page, stop);
  regions_.add_seals(stamped, seals, names.recognizer, page);
  add_ruling(straight, page);
  add_lone_marks(straight, page);
  add_bullets(straight, page);
  split_scripts(straight, page);
  const auto is_read_formula = [](const Region& region) {
    return region.kind == Region::Kind::formula && !region.text.empty();
  };
  if (std::ranges::none_of(page.regions, is_read_formula)) add_symbols(straight, models_, page, stop);
  if (watermark) add_watermark(*watermark, page);
  return page;
}

}  // namespace bifolio::vision
