#include "engine/vision_client.h"

#include <atomic>
#include <map>
#include <thread>

#include "weights/store.h"

namespace bifolio::engine {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kDownloadReport{100};
// A model that could not be had is not asked for again by each page of the same document.
constexpr std::chrono::seconds kRetryModelAfter{30};

}  // namespace

// The process, and a thread that finds the models it asks for.
class VisionClient::Server {
 public:
  explicit Server(const OcrSettings& settings) {
    auto [ours, theirs] = Channel::socket_pair();
    process_.channel().send(settings, std::array{theirs.descriptor()});
    supplier_ = std::jthread(std::bind_front(&Server::supply_models, this), Channel(std::move(ours)));
  }
  ~Server() { kill(); }

  void kill() {
    lost_ = true;
    process_.kill();
  }
  bool lost() const { return lost_; }

  Channel connect() {
    auto [ours, theirs] = Channel::socket_pair();
    const std::scoped_lock lock(mutex_);
    process_.channel().send('\0', std::array{theirs.descriptor()});
    return Channel(std::move(ours));
  }

  // Time that a model spends downloading does not count against the page.
  void await_reply(const Channel& channel, const Control& control) {
    for (auto deadline = Clock::now() + limits::kOcrTime; !channel.wait(kDownloadReport, control.stop);) {
      if (const std::optional<Progress> download = current_download()) {
        deadline = Clock::now() + limits::kOcrTime;
        if (control.progress) control.progress(*download);
      }
      if (Clock::now() > deadline)
        fail(ErrorCode::timeout, "OCR took longer than the limit of {} s", limits::kOcrTime.count());
    }
  }

 private:
  struct Refusal {
    Failure failure;
    Clock::time_point until;
  };

  void supply_models(const std::stop_token& stop, Channel channel) {
    try {
      for (;;) channel.send(locate(channel.receive<std::string>(), stop));
    } catch (const Error&) {
      lost_ = true;
    }
  }

  Outcome<std::string> locate(const std::string& name, const std::stop_token& stop) {
    if (const auto known = refusals_.find(name);
        known != refusals_.end() && Clock::now() < known->second.until)
      return known->second.failure;
    const auto report = [this](std::string_view model, std::uint64_t done, std::uint64_t total) {
      set_download(Progress{done / 1e6, total / 1e6, fmt::format("MB of {}", model)});
    };
    auto outcome =
        attempt([&] { return std::filesystem::absolute(weights::locate(name, report, stop)).string(); });
    set_download(std::nullopt);
    if (const auto* failure = std::get_if<Failure>(&outcome))
      refusals_[name] = {*failure, Clock::now() + kRetryModelAfter};
    return outcome;
  }

  void set_download(std::optional<Progress> download) {
    const std::scoped_lock lock(mutex_);
    download_ = std::move(download);
  }

  std::optional<Progress> current_download() {
    const std::scoped_lock lock(mutex_);
    return download_;
  }

  Process process_{kVisionProgram};
  std::atomic<bool> lost_ = false;
  std::mutex mutex_;
  std::optional<Progress> download_;
  std::map<std::string, Refusal> refusals_;
  std::jthread supplier_;
};

VisionClient::VisionClient(OcrSettings settings) : settings_(std::move(settings)) {}

VisionClient::~VisionClient() = default;

void VisionClient::converse(const VisionRequest& request, const input::File& file, const Control& control,
                            const std::function<void(Channel&)>& receive) {
  for (const bool alone : {false, true}) {
    const FairSemaphore::Permit permit(in_flight_, control.stop, {.exclusive = alone});
    const std::shared_ptr<Server> server = running_server();
    try {
      Channel channel = server->connect();
      channel.limit_stalls(limits::kPageTime);
      channel.send(request, std::array{file.descriptor()});
      server->await_reply(channel, control);
      return receive(channel);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::crashed || error.code() == ErrorCode::timeout) server->kill();
      if (alone || error.code() != ErrorCode::crashed) throw;
    }
  }
}

std::shared_ptr<VisionClient::Server> VisionClient::running_server() {
  const std::scoped_lock lock(mutex_);
  if (!server_ || server_->lost()) server_ = std::make_shared<Server>(settings_);
  return server_;
}

}  // namespace bifolio::engine
