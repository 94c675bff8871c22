using System;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

// Starts the assembly that the first argument names; reports an uncaught exception on descriptor 3.
static class GraderLauncher
{
    const int LongestReport = 8000;

    [DllImport("libc.so.6")]
    static extern IntPtr write(int descriptor, byte[] bytes, IntPtr count);

    [DllImport("libc.so.6")]
    static extern void _exit(int status);

    static int Main(string[] words)
    {
        AppDomain.CurrentDomain.UnhandledException +=
            (sender, raised) => Report((Exception)raised.ExceptionObject);
        string[] arguments = new string[words.Length - 1];
        Array.Copy(words, 1, arguments, 0, arguments.Length);
        MethodInfo main = Assembly.LoadFrom(words[0]).EntryPoint;
        try
        {
            object status = main.Invoke(
                null, main.GetParameters().Length == 0 ? null : new object[] { arguments });
            return status is int ? (int)status : Environment.ExitCode;
        }
        catch (Exception error)
        {
            Report(error);
            return 1;
        }
    }

    static void Report(Exception error)
    {
        while (error.InnerException != null && (error is TargetInvocationException ||
               error is TypeInitializationException || error is AggregateException))
        {
            error = error.InnerException;
        }
        byte[] report = Encoding.UTF8.GetBytes(
            "\u001ecrash\n" + error.GetType() + ": " + error.Message + "\n" + error.StackTrace);
        write(3, report, (IntPtr)Math.Min(report.Length, LongestReport));
        _exit(1);
    }
}
