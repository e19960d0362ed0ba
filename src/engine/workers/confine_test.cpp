#include "engine/workers/confine.h"

#include <cerrno>

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/channel.h"

namespace bifolio::engine {
namespace {

#ifdef __linux__
// The error with which a child process fails to connect to the address; 0 if it connects.
int error_of_connecting(const sockaddr_in& address, int type, bool confined) {
  const auto [lifeline, childs_end] = Channel::socket_pair();
  const pid_t child = fork();
  if (child == 0) {
    dup2(childs_end.descriptor(), STDIN_FILENO);
    if (confined) confine();
    const int client = socket(AF_INET, type, 0);
    const bool connected =
        client >= 0 && connect(client, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    _exit(connected ? 0 : errno);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST(Confine, RefusesAConnectionThatSucceedsWithoutIt) {
  for (const int type : {SOCK_STREAM, SOCK_DGRAM}) {
    const input::File listener(socket(AF_INET, type, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(listener.descriptor(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ASSERT_EQ(getsockname(listener.descriptor(), reinterpret_cast<sockaddr*>(&address), &size), 0);
    if (type == SOCK_STREAM) listen(listener.descriptor(), 2);

    EXPECT_EQ(error_of_connecting(address, type, false), 0);
    EXPECT_EQ(error_of_connecting(address, type, true), EACCES);
  }
}
#endif

}  // namespace
}  // namespace bifolio::engine
