#include "engine/process.h"

#include <array>
#include <csignal>
#include <mutex>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace bifolio::engine {
namespace {

// Workers parse what strangers send, so they inherit only what their libraries need.
constexpr std::array kInheritedVariables{"PATH",
                                         "HOME",
                                         "TMPDIR",
                                         "LANG",
                                         "LC_ALL",
                                         "TZ",
                                         "LD_LIBRARY_PATH",
                                         "FONTCONFIG_FILE",
                                         "FONTCONFIG_PATH",
                                         "ONEDNN_MAX_CPU_ISA",
                                         "CUDA_VISIBLE_DEVICES",
                                         "BIFOLIO_ONNXRUNTIME",
                                         "ASAN_OPTIONS",
                                         "UBSAN_OPTIONS",
                                         "TSAN_OPTIONS",
                                         "TBB_ENABLE_SANITIZERS"};

std::vector<std::string> worker_environment(std::string_view program) {
  // OpenCV loads a BLAS that is never called, and that would start a spinning thread for each core. Its IPP
  // code asks the processor for its maker in every call, which is slow in a virtual machine.
  std::vector<std::string> variables{"OPENBLAS_NUM_THREADS=1", "OPENCV_IPP=disabled"};
  // Each page of a PDF allocates and frees as much as the last, so glibc should keep it at hand.
  if (program.ends_with(kReaderProgram))
    variables.emplace_back(
        "GLIBC_TUNABLES=glibc.malloc.tcache_count=1000:glibc.malloc.top_pad=4194304:"
        "glibc.malloc.mmap_threshold=16777216:glibc.malloc.trim_threshold=33554432");
  for (const char* name : kInheritedVariables)
    if (const std::string value = input::environment(name); !value.empty())
      variables.push_back(fmt::format("{}={}", name, value));
  return variables;
}

std::filesystem::path running_program() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

pid_t spawn(std::string path, const input::File& channel, const input::File& lifeline) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, lifeline.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, channel.descriptor(), kChannelDescriptor);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  if (input::environment("BIFOLIO_DEBUG").empty())
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);

  // In a group of its own, a worker outlasts Ctrl-C for as long as its parent needs to finish cleanly.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::vector<std::string> variables = worker_environment(path);
  std::vector<char*> environment;
  environment.reserve(variables.size() + 1);
  for (std::string& variable : variables) environment.push_back(variable.data());
  environment.push_back(nullptr);
  const std::array<char*, 2> arguments{path.data(), nullptr};

  pid_t id = 0;
  const int error =
      posix_spawn(&id, path.c_str(), &actions, &attributes, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0)
    fail(ErrorCode::unavailable, "cannot start {}: {}", path, std::generic_category().message(error));
  return id;
}

}  // namespace

std::filesystem::path program_path(std::string_view name) {
  static const std::filesystem::path folder = running_program().parent_path();
  return folder / name;
}

Process::Process(std::string_view program) : Process(program, Channel::socket_pair()) {}

Process::Process(std::string_view program, std::pair<input::File, input::File> sockets)
    : channel_(std::move(sockets.first)) {
  auto [ours, theirs] = Channel::socket_pair();
  lifeline_ = std::move(ours);
  id_ = spawn(program_path(program), sockets.second, theirs);
}

void Process::kill() const { ::kill(id_, SIGKILL); }

Process::~Process() {
  kill();
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace bifolio::engine
