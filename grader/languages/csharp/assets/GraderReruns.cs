using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;

// Runs one program again and again in one process, each time from a new copy of its assembly.
// grader/languages/csharp/reruns.hpp says which programs may be run so.
static class GraderReruns
{
    // What earlier runs still hold must not bring a later one near its limit.
    const long MostBytesHeld = 12 << 20;

    static string[] words;
    static byte[] image;
    static byte[] symbols;

    [DllImport("/warm.so", EntryPoint = "grader_await_run")]
    internal static extern void AwaitRun(int lastStatus);

    [DllImport("/warm.so", EntryPoint = "grader_is_abandoned")]
    static extern int IsAbandoned();

    // Never returns. A crash, or Environment.Exit, ends the process as it would any other.
    internal static void Serve(string[] given)
    {
        words = given;
        image = File.ReadAllBytes(words[0]);
        symbols = File.Exists(words[0] + ".mdb") ? File.ReadAllBytes(words[0] + ".mdb") : null;
        ServeRuns();
    }

    // No more of an abandoned run's code may run, so later runs are served from within its read.
    internal static void LeaveIfAbandoned()
    {
        if (words != null && IsAbandoned() != 0)
        {
            ServeRuns();
        }
    }

    static void ServeRuns()
    {
        int status = 0;
        while (GC.GetTotalMemory(false) < MostBytesHeld && GC.CollectionCount(GC.MaxGeneration) == 0)
        {
            AwaitRun(status);
            status = GraderLauncher.Run(words, () => Assembly.Load(image, symbols));
        }
        GraderLauncher._exit(status);
    }
}
