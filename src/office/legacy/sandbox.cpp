// A killed process runs no clean-up, so that is left to a janitor: a shell in a process group of its own,
// which reads from a pipe whose other end, the lifeline, only this process holds. The program writes its
// process group there before it starts. When the pipe closes, for whatever reason, the janitor ends that
// group and removes the folder. Success, failure, the deadline and a kill all take this one path.
#include "office/legacy/sandbox.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <future>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/error.h"
#include "office/legacy/confine.h"

namespace bifolio::office {
namespace {

constexpr std::chrono::milliseconds kPollTime{5};

// It is told the process group, and perhaps a stray file. A dying program may still write, hence the retry.
constexpr const char* kJanitor = R"(
  trap '' HUP INT TERM
  while read -r line; do
    case $line in /*) stray=$line ;; *) group=$line ;; esac
  done
  [ -z "$group" ] || kill -KILL "-$group"
  rm -rf "$1" ${stray:+"$stray"} || { sleep 1; rm -rf "$1"; })";

// The worker's cap on memory is too tight for a program that reserves far more than it uses.
constexpr const char* kLauncher = R"sh(
  echo $$ >&0
  ulimit -S -d "$(ulimit -H -d)"
  ulimit -c 0
  cd "$1" && export HOME="$1" TMPDIR="$1" && shift && exec "$@" </dev/null)sh";

[[noreturn]] void fail_to(std::string_view action, int code) {
  fail(ErrorCode::io, "Cannot {} for the conversion: {}.", action, std::strerror(code));
}

// Starts a script in a new process group, with `input` as its standard input and no other file of ours.
// Returns an error number, or 0.
int start_shell(pid_t& process, const char* script, const std::vector<std::string>& arguments, int input) {
  std::vector<const char*> words{"sh", "-c", script, "sh"};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  words.push_back(nullptr);
  const char* path = std::getenv("PATH");
  const std::string path_variable = fmt::format("PATH={}:/usr/bin:/bin", path ? path : "/usr/local/bin");
  const std::array<const char*, 3> environment{path_variable.c_str(), "LANG=C.UTF-8", nullptr};

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  short flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK;
#ifdef POSIX_SPAWN_CLOEXEC_DEFAULT
  flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
#endif
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, flags);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);

  const int error = posix_spawn(&process, "/bin/sh", &files, &attributes, const_cast<char**>(words.data()),
                                const_cast<char**>(environment.data()));
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

// Leaves the process unreaped, so that no other can take its number before the janitor has used it.
bool has_ended(pid_t process) {
  siginfo_t info{};
  return waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void reap(pid_t process) {
  while (process > 0 && waitpid(process, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace

void refuse_temporary_folder(int error) {
  const bool full = error == ENOSPC || error == EDQUOT;
  fail(ErrorCode::io, "The temporary folder {} {} ({}). Make room there, or set TMPDIR to another folder.",
       std::filesystem::temp_directory_path().native(), full ? "is full" : "cannot be written to",
       std::strerror(error));
}

Sandbox::Sandbox() {
  std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path() / "bifolio-XXXXXX");
  if (!mkdtemp(name.data())) refuse_temporary_folder(errno);
  folder_ = name;
  std::array<int, 2> ends{-1, -1};
  const int error = pipe(ends.data()) == 0 ? start_shell(janitor_, kJanitor, {name}, ends[0]) : errno;
  close(ends[0]);
  lifeline_ = ends[1];
  if (error == 0) return;
  close(lifeline_);
  rmdir(name.c_str());
  fail_to("start a process", error);
}

Sandbox::~Sandbox() {
  close(lifeline_);
  reap(janitor_);
  reap(program_);
}

void Sandbox::expect_stray(const std::filesystem::path& file) const {
  const std::string line = file.native() + '\n';
  if (write(lifeline_, line.data(), line.size()) < 0) fail_to("reach a process", errno);
}

bool Sandbox::run(const std::vector<std::string>& command, const std::filesystem::path& installation,
                  std::chrono::milliseconds time) {
  std::vector<std::string> arguments{folder_};
  arguments.append_range(command);
  const auto start_confined = [&] {
    confine_thread({folder_, installation});
    return start_shell(program_, kLauncher, arguments, lifeline_);
  };
  if (const int error = std::async(std::launch::async, start_confined).get())
    fail_to("start a process", error);
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (!has_ended(program_)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(kPollTime);
  }
  return true;
}

}  // namespace bifolio::office
