using System;
using System.IO;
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
    internal static extern void _exit(int status);

    [DllImport("libc.so.6")]
    static extern int unlink(string path);

    static int Main(string[] words)
    {
        if (words[0] == "--compile")
        {
            return GraderCompiler.Serve(words[1]);
        }
        AppDomain.CurrentDomain.UnhandledException +=
            (sender, raised) => Report((Exception)raised.ExceptionObject);
        if (Environment.GetEnvironmentVariable("GRADER_WARM") != null)
        {
            GraderReruns.Serve(words);
        }
        return Run(words, () => Assembly.LoadFrom(words[0]));
    }

    internal static int Run(string[] words, Func<Assembly> load)
    {
        unlink("../grader/starting"); // See grader/sandbox/start_token.hpp.
        GraderHabits.Start();
        // On a terminal, .NET's own console would read key by key, and echo each.
        Console.SetIn(new StreamReader(new GraderStream(0)));
        Console.SetOut(new StreamWriter(new GraderStream(1)) { AutoFlush = true });
        Console.SetError(new StreamWriter(new GraderStream(2)) { AutoFlush = true });
        string[] arguments = new string[words.Length - 1];
        Array.Copy(words, 1, arguments, 0, arguments.Length);
        MethodInfo main = load().EntryPoint;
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
