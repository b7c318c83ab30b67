static int vc_failures;

static void vc_expect(bool holds, string claim) {
  System.Console.WriteLine("expected " + claim + ": " + (holds ? "ok" : "FAILED"));
  if (!holds) vc_failures++;
}

static int vc_verdict() {
  System.Console.WriteLine(vc_failures > 0 ? "the fault shows" : "the fault does not show");
  return vc_failures > 0 ? 1 : 0;
}

static void vc_show(string name, object value) { System.Console.WriteLine(name + " is " + value); }
static void vc_show_bool(string name, bool value) { vc_show(name, value ? "true" : "false"); }
static void vc_show_wide(string name, vc_wide value) { vc_show(name, value); }
static void vc_show_real(string name, vc_real value) { vc_show_double(name, value); }
static void vc_show_float(string name, float value) { vc_show(name, value.ToString("R")); }
static void vc_show_double(string name, double value) { vc_show(name, value.ToString("R")); }

static vc_wide vc_modulo(vc_wide a, vc_wide b) { return (a % b + vc_wide.Abs(b)) % b; }
static vc_wide vc_quotient(vc_wide a, vc_wide b) { return (a - vc_modulo(a, b)) / b; }
static vc_wide vc_wrapped(vc_wide value, vc_wide least, vc_wide count) { return vc_modulo(value - least, count) + least; }
static double vc_magnitude(double x) { return System.Math.Abs(x); }
static bool vc_is_nan(double x) { return double.IsNaN(x); }
static bool vc_is_infinite(double x) { return double.IsInfinity(x); }
static bool vc_identical(double a, double b) { return a.Equals(b) && (a != 0 || 1 / a == 1 / b); }
