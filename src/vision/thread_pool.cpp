#include "vision/thread_pool.h"

#include <exception>

#include "model/error.h"

namespace bifolio::vision {

struct ThreadPool::Batch {
  std::size_t count;
  const std::function<void(std::size_t)>& work;
  const std::stop_token& stop;
  std::size_t started = 0, running = 0;
  std::exception_ptr failure;
  std::condition_variable finished;

  std::exception_ptr attempt(std::size_t i) const {
    try {
      if (stop.stop_requested()) fail(ErrorCode::cancelled, "Recognition was cancelled.");
      work(i);
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  }

  bool is_over() const { return running == 0 && (failure || started == count); }
};

ThreadPool::ThreadPool(int count) {
  while (std::ssize(threads_) < count) threads_.emplace_back(std::bind_front(&ThreadPool::serve, this));
}

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t)>& work,
                          const std::stop_token& stop) {
  if (count == 0) return;
  Batch batch{count, work, stop};
  std::unique_lock lock(mutex_);
  batches_.push_back(&batch);
  queued_.notify_all();
  batch.finished.wait(lock, [&] { return batch.is_over(); });
  if (batch.failure) std::rethrow_exception(batch.failure);
}

void ThreadPool::serve(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (queued_.wait(lock, closing, [&] { return !batches_.empty(); })) {
    Batch& batch = *batches_.front();
    const std::size_t i = batch.started++;
    if (batch.started == batch.count) batches_.pop_front();
    ++batch.running;
    lock.unlock();
    const std::exception_ptr failure = batch.attempt(i);
    lock.lock();
    --batch.running;
    if (failure && !batch.failure) {
      batch.failure = failure;
      std::erase(batches_, &batch);
    }
    if (batch.is_over()) batch.finished.notify_one();
  }
}

}  // namespace bifolio::vision
