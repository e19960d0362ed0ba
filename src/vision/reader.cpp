#include "vision/reader.h"

#include <future>

#include <opencv2/core/utility.hpp>

#include "model/ocr_models.h"
#include "vision/bullets.h"
#include "vision/compose.h"
#include "vision/detector.h"
#include "vision/leaders.h"
#include "vision/tables/ruling.h"
#include "vision/transcriber.h"

namespace bifolio::vision {
namespace {

Transcript read_lines(const cv::Mat& picture, const OcrModels& names, Models& models,
                      const std::stop_token& stop) {
  const auto detect = [&](const cv::Mat& shown) {
    return detect_lines(shown, models.network(names.detector), models.cores(),
                        models.settings().max_image_side, stop);
  };
  Transcript transcript = transcribe(picture, detect(picture), names, models, stop);
  if (transcript.turns % 2 == 0) return transcript;

  // The detector finds long lines on their side, but it merges and misses short ones, such as a table's
  // cells.
  const Strip page =
      Strip{{picture.cols / 2.F, picture.rows / 2.F}, picture.cols, picture.rows}.turned(transcript.turns);
  std::vector<FoundLine> lines = detect(crop(picture, page));
  for (FoundLine& line : lines) {
    for (Strip* strip : {&line.strip, &line.core}) {
      strip->center = page.to_picture()(strip->center);
      strip->angle += page.angle;
    }
  }
  return transcribe(picture, lines, names, models, stop);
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
  cv::Mat picture = without_seals(stamped, seals);
  Transcript transcript = read_lines(picture, names, models_, stop);
  const std::vector<Leader> leaders = find_leaders(picture, transcript);
  if (!leaders.empty()) {
    picture = without_leaders(picture, leaders);
    transcript = read_lines(picture, names, models_, stop);
  }
  PageContent page = compose_page(picture.size(), std::move(transcript));
  add_leaders(leaders, page);
  const cv::Mat straight = upright(picture, page);
  regions_.add_regions(straight, options.model == ModelSize::server || settings.full_layout, page, stop);
  regions_.add_seals(stamped, seals, names.recognizer, page);
  add_ruling(straight, page);
  add_bullets(straight, page);
  return page;
}

}  // namespace bifolio::vision
