#pragma once

#include <coroutine>
#include <cstdlib>
#include <utility>

namespace weightlab {

// A lazily started coroutine. co_await runs it to completion.
class [[nodiscard]] Task {
 public:
  struct promise_type {
    std::coroutine_handle<> continuation = std::noop_coroutine();

    struct ResumeContinuation : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> finished) const noexcept {
        return finished.promise().continuation;
      }
    };

    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() const { return {}; }
    ResumeContinuation final_suspend() const noexcept { return {}; }
    void return_void() const {}
    void unhandled_exception() const { std::abort(); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // Runs the task until it first suspends or completes.
  void startExecution() const { handle_.resume(); }

  // A direct call, not symmetric transfer: without WebAssembly tail calls, a loop of tasks would overflow the stack.
  bool await_ready() const {
    startExecution();
    return handle_.done();
  }
  void await_suspend(std::coroutine_handle<> continuation) const { handle_.promise().continuation = continuation; }
  void await_resume() const {}

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

// Suspends tasks once they have consumed the granted work. Work is measured in estimated nanoseconds, never in
// wall-clock time, so that the core is deterministic.
class WorkBudget {
 public:
  struct Awaiter {
    WorkBudget* budget;

    bool await_ready() const { return budget->consumedWork_ < budget->workLimit_; }
    void await_suspend(std::coroutine_handle<> task) const { budget->suspendedTask_ = task; }
    void await_resume() const {}
  };

  Awaiter consumeWork(double work) {
    consumedWork_ += work;
    return {this};
  }

  // Resumes the suspended task for approximately `work` nanoseconds.
  void grantWork(double work) {
    workLimit_ = consumedWork_ + work;
    if (suspendedTask_) std::exchange(suspendedTask_, nullptr).resume();
  }

  bool isSuspended() const { return static_cast<bool>(suspendedTask_); }
  double getConsumedWork() const { return consumedWork_; }

 private:
  double consumedWork_ = 0;
  double workLimit_ = 0;
  std::coroutine_handle<> suspendedTask_;
};

}  // namespace weightlab
