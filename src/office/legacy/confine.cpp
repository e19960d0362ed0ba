#include "office/legacy/confine.h"

#ifdef __linux__
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "model/error.h"
#endif

namespace bifolio::office {

#ifdef __linux__
namespace {

long landlock_version() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

}  // namespace

bool can_confine() { return landlock_version() >= 1; }

void confine_thread(std::vector<std::filesystem::path> folders) {
  constexpr std::array kSystem{"/bin",
                               "/sbin",
                               "/lib",
                               "/lib64",
                               "/usr",
                               "/etc",
                               "/proc",
                               "/sys",
                               "/nix/store",
                               "/dev/null",
                               "/dev/urandom",
                               "/var/cache/fontconfig",
                               "/var/lib/libreoffice",
                               "/var/spool/libreoffice"};
  // The network came with the fourth version, which is newer than the headers that we build with.
  constexpr long kVersionWithNetwork = 4;
  constexpr std::uint64_t kConnectTcp = 1U << 1;
  const long version = landlock_version();
  if (version < 1) return;
  const std::array<std::uint64_t, 2> denied{LANDLOCK_ACCESS_FS_READ_FILE,
                                            version >= kVersionWithNetwork ? kConnectTcp : 0};
  const int rules = static_cast<int>(syscall(SYS_landlock_create_ruleset, denied.data(), sizeof denied, 0));

  folders.append_range(kSystem);
  for (const std::filesystem::path& folder : folders) {
    const landlock_path_beneath_attr rule{LANDLOCK_ACCESS_FS_READ_FILE,
                                          open(folder.c_str(), O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0) continue;
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
  }
  const bool confined =
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_landlock_restrict_self, rules, 0) == 0;
  const int error = errno;
  close(rules);
  if (!confined) fail(ErrorCode::io, "Cannot confine the conversion: {}.", std::strerror(error));
}
#else
bool can_confine() { return false; }
void confine_thread(std::vector<std::filesystem::path>) {}
#endif

}  // namespace bifolio::office
