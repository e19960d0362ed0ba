#include "engine/workers/confine.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "engine/process.h"

namespace bifolio::engine {
namespace {

// Nothing is ever written to standard input, so its only signal says that the parent has gone. This works
// even while a parser is stuck in a loop, and needs no thread.
void end_with_parent() {
  std::signal(SIGIO, [](int) { _exit(1); });
  fcntl(STDIN_FILENO, F_SETOWN, getpid());
  fcntl(STDIN_FILENO, F_SETFL, O_ASYNC);
  if (pollfd lifeline{.fd = STDIN_FILENO, .events = POLLIN}; poll(&lifeline, 1, 0) > 0) _exit(1);
}

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
bool forbid_network() {
#ifdef __x86_64__
  constexpr unsigned kArchitecture = AUDIT_ARCH_X86_64;
#else
  constexpr unsigned kArchitecture = AUDIT_ARCH_AARCH64;
#endif
  constexpr unsigned kOtherAbi = 0x40000000;  // The x32 calls, which have other numbers.
  constexpr unsigned kLoad = BPF_LD | BPF_W | BPF_ABS;
  // Local sockets stay, since LibreOffice talks to itself through one. io_uring could open any kind.
  auto filter = std::to_array<sock_filter>({
      BPF_STMT(kLoad, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, kArchitecture, 0, 6),
      BPF_STMT(kLoad, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE, kOtherAbi, 4, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_io_uring_setup, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_socket, 0, 3),
      BPF_STMT(kLoad, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, AF_UNIX, 1, 0),
      BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EACCES),
      BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
  });
  const sock_fprog program{filter.size(), filter.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const auto install = [&](unsigned flags) {
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC | flags, &program) == 0;
  };
  // The flag only saves time, and kernels before 4.17 refuse it.
  return install(SECCOMP_FILTER_FLAG_SPEC_ALLOW) || install(0);
}
#else
bool forbid_network() { return false; }
#endif

}  // namespace

void confine() {
#ifdef __linux__
  closefrom(kChannelDescriptor + 1);
#endif
  fcntl(kChannelDescriptor, F_SETFD, FD_CLOEXEC);
  constexpr rlimit kNoCore{0, 0};
  setrlimit(RLIMIT_CORE, &kNoCore);
  end_with_parent();
  forbid_network();
}

// A filter cannot be taken off again, so a child tries it.
bool can_forbid_network() {
  const pid_t child = fork();
  if (child == 0) _exit(forbid_network() ? 0 : 1);
  int status = -1;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status == 0;
}

void cap_memory([[maybe_unused]] std::size_t bytes) {
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // Sanitizers reserve terabytes.
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, bytes);
  setrlimit(RLIMIT_DATA, &limit);
#endif
}

}  // namespace bifolio::engine
