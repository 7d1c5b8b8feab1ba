#include "windowless_context.hpp"

#include <epoxy/egl.h>

#include <array>
#include <span>

#include "failure.hpp"

namespace kiln::view {
namespace {

// Null if it has no such context.
EGLDisplay make_current_on(EGLenum platform, void* device) {
  constexpr EGLint kCore43[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return nullptr;
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kCore43);
  if (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE)
    return display;
  eglTerminate(display);
  return nullptr;
}

// Mesa has a platform for this. Other drivers list their devices.
EGLDisplay make_any_current() {
  if (!epoxy_has_egl()) return nullptr;
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    if (EGLDisplay display = make_current_on(EGL_PLATFORM_SURFACELESS_MESA, nullptr)) return display;
  }
  if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) return nullptr;
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
  for (EGLDeviceEXT device : std::span(devices).first(count)) {
    if (EGLDisplay display = make_current_on(EGL_PLATFORM_DEVICE_EXT, device)) return display;
  }
  return nullptr;
}

}  // namespace

WindowlessContext::WindowlessContext() : display_(make_any_current()) {
  if (display_ != nullptr) return;
  throw cli::Failure(
      "no EGL driver offers OpenGL 4.3 without a display; Mesa's needs no GPU, and on Debian is in the packages "
      "libegl1, libegl-mesa0, libopengl0 and libgl1-mesa-dri");
}

WindowlessContext::~WindowlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(display_);
}

}  // namespace kiln::view
