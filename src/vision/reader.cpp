#include "vision/reader.h"

#include <future>

#include <opencv2/core/utility.hpp>

#include "model/ocr_models.h"
#include "model/placement.h"
#include "vision/bullets.h"
#include "vision/compose.h"
#include "vision/detector.h"
#include "vision/leaders/entries.h"
#include "vision/page_recognizer.h"
#include "vision/tables/ruling.h"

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
  const cv::Mat picture = without_seals(stamped, seals);
  PageContent page = read_text(picture);
  cv::Mat straight = upright(picture, page);
  if (may_have_leaders(page)) read_without_leaders(straight, page, read_text);
  regions_.add_regions(straight, options.model == ModelSize::server || settings.full_layout, page, stop);
  regions_.add_seals(stamped, seals, names.recognizer, page);
  add_ruling(straight, page);
  add_bullets(straight, page);
  return page;
}

}  // namespace bifolio::vision
