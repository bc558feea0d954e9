#include "renderer.h"

#include <epoxy/gl.h>
#include <gtk/gtk.h>
#include <string.h>

/* With no graphics card, older versions of GTK still choose OpenGL, which then takes several times
 * as long for a frame as cairo does. Call this before the first window is shown. */
void
demo_avoid_software_gl (void)
{
  g_autoptr (GdkGLContext) context = NULL;
  const char *name;

  if (g_getenv ("GSK_RENDERER") != NULL)
    return;

  context = gdk_display_create_gl_context (gdk_display_get_default (), NULL);
  if (context == NULL || !gdk_gl_context_realize (context, NULL))
    return;

  gdk_gl_context_make_current (context);
  name = (const char *) glGetString (GL_RENDERER);
  if (name != NULL && (strstr (name, "llvmpipe") != NULL || strstr (name, "softpipe") != NULL))
    g_setenv ("GSK_RENDERER", "cairo", FALSE);
  gdk_gl_context_clear_current ();
}
