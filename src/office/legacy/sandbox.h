#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include <sys/types.h>

namespace bifolio::office {

// For a system error, such as ENOSPC, in writing there.
[[noreturn]] void refuse_temporary_folder(int error);

// A private folder in which to run one program. The folder, the program and the program's children all end
// when the sandbox does, or when this process does, even if it is killed.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  const std::filesystem::path& folder() const { return folder_; }

  // Names a file that the program will make outside the folder, to be removed with it.
  void expect_stray(const std::filesystem::path& file) const;

  // Runs the command with the folder as its home, and waits. False when the time ran out first. Where the
  // system can enforce it, the program reads only that folder, its installation and the system's files.
  bool run(const std::vector<std::string>& command, const std::filesystem::path& installation,
           std::chrono::milliseconds time);

 private:
  std::filesystem::path folder_;
  int lifeline_ = -1;
  pid_t janitor_ = 0, program_ = 0;
};

}  // namespace bifolio::office
