/* Fontconfig keeps its pointers as offsets, so LeakSanitizer takes its caches for leaks. Nothing
 * else is excused: not GTK, Pango or cairo. */

const char *__lsan_default_suppressions (void);

const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig.so\n";
}
