// The vision process: decodes, recognises and draws pictures. It holds one copy of each model for all the
// requests in flight. Each request arrives on a channel of its own, and closing that channel cancels it.

#include <mutex>
#include <thread>

#include <opencv2/imgproc.hpp>
#include <unistd.h>

// OpenVINO makes thousands of small allocations for each line, and this takes over its `new` too.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <mimalloc-new-delete.h>
#endif

#include "engine/messages.h"
#include "engine/process.h"
#include "engine/workers/confine.h"
#include "engine/workers/mapping.h"
#include "image/decode.h"
#include "image/picture.h"
#include "vision/reader.h"

namespace bifolio::engine {
namespace {

constexpr double kMostEnlargement = 2;

// Bare pixels stay in the mapping, which must outlive the result.
cv::Mat pixels_of(const PictureHandle& picture, const Mapping& file) {
  if (picture.width == 0) return image::decode(file.writable_bytes(), picture.page);
  return {picture.height, picture.width, CV_8UC3, file.data()};
}

Mapping::Access access_for(const PictureHandle& picture) {
  return picture.width == 0 ? Mapping::scratch : Mapping::writable;
}

class Worker {
 public:
  Worker(Channel& control, OcrSettings settings)
      : models_(control.take_file()),
        reader_(std::move(settings), [this](const std::string& name) { return locate(name); }) {}

  void serve(Channel channel) {
    try {
      const auto request = channel.receive<VisionRequest>();
      const input::File file = channel.take_file();
      const std::jthread work([&](const std::stop_token& stop) {
        std::visit(
            [&](const auto& asked) { reply(channel, attempt([&] { return answer(asked, file, stop); })); },
            request);
      });
      while (!channel.wait(std::chrono::hours(1))) continue;
    } catch (const Error&) {
      return;  // Cancelled before the request had arrived.
    }
  }

 private:
  static void reply(Channel& channel, const auto& outcome) {
    try {
      channel.send(outcome);
    } catch (const Error&) {
      return;  // Cancelled meanwhile.
    }
  }

  // Only the serving process may use the network, so it finds the models.
  std::filesystem::path locate(const std::string& name) {
    const std::scoped_lock lock(models_mutex_);
    models_.send(name);
    return value_of(models_.receive<Outcome<std::string>>());
  }

  static Document answer(const SummarizeImage&, const input::File& file, const std::stop_token&) {
    return image::summary(Mapping(file).bytes());
  }

  PageContent answer(const Recognize& request, const input::File& file, const std::stop_token& stop) {
    const Mapping mapping(file, access_for(request.picture));
    PageContent content = reader_.read(pixels_of(request.picture, mapping), request.options, stop);
    content.number = request.picture.page;
    return content;
  }

  static EncodedImage answer(const Draw& request, const input::File& file, const std::stop_token&) {
    const Mapping mapping(file, access_for(request.picture));
    const cv::Mat whole = pixels_of(request.picture, mapping);
    Box area{0, 0, float(whole.cols), float(whole.rows)};
    if (!request.area.empty()) area = intersect(area, request.area);
    if (area.empty()) fail(ErrorCode::bad_argument, "that area is not on page {}", request.picture.page);

    const cv::Rect crop(cv::Point(cvFloor(area.left), cvFloor(area.top)),
                        cv::Point(cvCeil(area.right), cvCeil(area.bottom)));
    const double largest = request.picture.width == 0 ? kMostEnlargement : 1;
    const float scale = std::min(largest, double(request.long_side) / std::max(crop.width, crop.height));
    const cv::Size size(std::max(1, cvRound(crop.width * scale)), std::max(1, cvRound(crop.height * scale)));
    cv::Mat picture;
    cv::resize(whole(crop), picture, size, 0, 0, scale < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
    image::draw(picture, request.overlays, {scale, 0, 0, scale, -crop.x * scale, -crop.y * scale});
    return image::encode(picture, request.max_bytes);
  }

  std::mutex models_mutex_;
  Channel models_;
  vision::Reader reader_;
};

[[noreturn]] void serve() {
  Channel control{input::File(kChannelDescriptor)};
  const auto settings = control.receive<OcrSettings>();
  // The largest picture takes nearly as much as a reader may. OCR has one more in hand than it has cores, and
  // the last share is for the models. CUDA reserves far more than it uses.
  if (!settings.gpu) cap_memory(limits::kWorkerMemoryBytes * (settings.threads + 2));
  Worker worker(control, settings);
  try {
    for (;;) {
      control.receive<char>();
      std::thread(&Worker::serve, &worker, Channel(control.take_file())).detach();
    }
  } catch (const Error&) {
    _exit(0);  // The parent has closed the channel, and nobody waits for the threads that still run.
  }
}

}  // namespace
}  // namespace bifolio::engine

int main() {
  bifolio::engine::confine();
  bifolio::engine::serve();
}
