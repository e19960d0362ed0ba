#pragma once

#include <filesystem>
#include <string_view>

#include <sys/types.h>

#include "engine/channel.h"

namespace bifolio::engine {

constexpr std::string_view kReaderProgram = "bifolio-reader";
constexpr std::string_view kVisionProgram = "bifolio-vision";

// Where a worker finds its channel. Its standard input closes when its parent ends.
constexpr int kChannelDescriptor = 3;

// The worker programs lie beside the running one.
std::filesystem::path program_path(std::string_view name);

// A running worker, which gets no secret and no descriptor of ours. It is killed when this goes.
class Process {
 public:
  explicit Process(std::string_view program);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  Channel& channel() { return channel_; }
  void kill() const;

 private:
  Process(std::string_view program, std::pair<input::File, input::File> sockets);

  Channel channel_;
  input::File lifeline_;
  pid_t id_ = 0;
};

}  // namespace bifolio::engine
