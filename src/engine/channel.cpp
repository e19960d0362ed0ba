#include "engine/channel.h"

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

namespace bifolio::engine {
namespace {

constexpr int kMostFiles = 4;
constexpr std::chrono::milliseconds kStopCheck{20};

struct alignas(cmsghdr) FileSpace {
  std::array<char, CMSG_SPACE(kMostFiles * sizeof(int))> bytes{};
};

input::File kept_from_children(int descriptor) {
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return input::File(descriptor);
}

[[noreturn]] void fail_transfer(ssize_t result) {
  if (result < 0 && errno == EAGAIN) fail(ErrorCode::timeout, "the process that was reading it stalled");
  fail(ErrorCode::crashed, "the process that was reading it crashed or ran out of memory");
}

}  // namespace

std::pair<input::File, input::File> Channel::socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    fail(ErrorCode::io, "cannot connect to a worker: {}", input::system_reason());
  return {kept_from_children(ends[0]), kept_from_children(ends[1])};
}

void Channel::limit_stalls(std::chrono::seconds patience) const {
  const timeval limit{.tv_sec = patience.count()};
  for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(socket_.descriptor(), SOL_SOCKET, direction, &limit, sizeof limit);
}

input::File Channel::take_file() {
  if (incoming_files_.empty()) fail(ErrorCode::internal, "a request came without its file");
  input::File file = std::move(incoming_files_.front());
  incoming_files_.pop_front();
  return file;
}

bool Channel::wait(std::chrono::milliseconds patience, const std::stop_token& stop) const {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + patience;
  const auto slice = stop.stop_possible() ? std::min(patience, kStopCheck) : patience;
  do {
    if (stop.stop_requested()) fail(ErrorCode::cancelled, "cancelled");
    pollfd watched{.fd = socket_.descriptor(), .events = POLLIN};
    if (!unread_.empty() || poll(&watched, 1, static_cast<int>(slice.count())) > 0) return true;
  } while (Clock::now() < deadline);
  return false;
}

void Channel::flush() {
  for (std::size_t done = 0; done < outgoing_.size();) {
    iovec piece{&outgoing_[done], outgoing_.size() - done};
    msghdr message{.msg_iov = &piece, .msg_iovlen = 1};
    FileSpace space;
    if (const std::size_t size = outgoing_files_.size() * sizeof(int); size > 0) {
      message.msg_control = space.bytes.data();
      message.msg_controllen = CMSG_SPACE(size);
      cmsghdr* header = CMSG_FIRSTHDR(&message);
      header->cmsg_len = CMSG_LEN(size);
      header->cmsg_level = SOL_SOCKET;
      header->cmsg_type = SCM_RIGHTS;
      std::memcpy(CMSG_DATA(header), outgoing_files_.data(), size);
    }
    const ssize_t sent = sendmsg(socket_.descriptor(), &message, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) fail_transfer(sent);
    outgoing_files_.clear();
    done += sent;
  }
  outgoing_.clear();
  if (outgoing_.capacity() > 2 * kBufferBytes) outgoing_.shrink_to_fit();
}

void Channel::refill() {
  iovec piece{incoming_.data(), incoming_.size()};
  FileSpace space;
  msghdr message{.msg_iov = &piece,
                 .msg_iovlen = 1,
                 .msg_control = space.bytes.data(),
                 .msg_controllen = space.bytes.size()};
  ssize_t got = 0;
  do got = recvmsg(socket_.descriptor(), &message, 0);
  while (got < 0 && errno == EINTR);
  if (got <= 0) fail_transfer(got);
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message); header && header->cmsg_type == SCM_RIGHTS)
    for (std::size_t at = 0; at < header->cmsg_len - CMSG_LEN(0); at += sizeof(int)) {
      int descriptor = -1;
      std::memcpy(&descriptor, CMSG_DATA(header) + at, sizeof descriptor);
      incoming_files_.push_back(kept_from_children(descriptor));
    }
  unread_ = {incoming_.data(), static_cast<std::size_t>(got)};
}

}  // namespace bifolio::engine
