// An OpenGL 4.3 context that needs no display, current for as long as it lives.
#pragma once

namespace kiln::view {

class WindowlessContext {
 public:
  // Throws Failure if no driver offers one.
  WindowlessContext();
  WindowlessContext(const WindowlessContext&) = delete;
  WindowlessContext& operator=(const WindowlessContext&) = delete;
  ~WindowlessContext();

 private:
  void* display_ = nullptr;  // an EGLDisplay
};

}  // namespace kiln::view
