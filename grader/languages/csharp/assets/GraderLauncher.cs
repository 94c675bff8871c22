using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using Microsoft.Win32.SafeHandles;

// Starts the assembly that the first argument names; reports an uncaught exception on descriptor 3.
static class GraderLauncher
{
    const int LongestReport = 8000;

    [DllImport("libc.so.6")]
    static extern IntPtr write(int descriptor, byte[] bytes, IntPtr count);

    [DllImport("libc.so.6")]
    static extern void _exit(int status);

    [DllImport("libc.so.6")]
    static extern int unlink(string path);

    static int Main(string[] words)
    {
        unlink("../grader/starting"); // See grader/sandbox/start_token.hpp.
        GraderHabits.FirstThread = Thread.CurrentThread;
#if NET
        // On a terminal, .NET's own console would read key by key, and echo each.
        Console.SetIn(new StreamReader(StreamOf(0, FileAccess.Read)));
        Console.SetOut(new StreamWriter(StreamOf(1, FileAccess.Write)) { AutoFlush = true });
#endif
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

#if NET
    static Stream StreamOf(int descriptor, FileAccess access) =>
        new FileStream(new SafeFileHandle((IntPtr)descriptor, false), access, 0);
#endif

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
