using System;
using System.IO;
using System.Reflection;

// Keeps warm the compiler that the argument names; see WarmCompiler in
// grader/languages/common/tools.hpp.
static class GraderCompiler
{
    const int Refused = 101;

    internal static int Serve(string path)
    {
        Assembly compiler = Assembly.LoadFrom(path);
        if (Environment.GetEnvironmentVariable("GRADER_WARM") == null)
        {
            return Compile(compiler);
        }
        for (int status = 0; status == 0 || status == Refused;)
        {
            GraderReruns.AwaitRun(status);
            status = Compile(compiler);
        }
        return 2;
    }

    static int Compile(Assembly compiler)
    {
        string[] arguments = File.ReadAllLines("../grader/arguments.txt");
#if NET
        Console.SetOut(new StreamWriter(new GraderStream(1)) { AutoFlush = true });
        int status = (int)compiler.EntryPoint.Invoke(null, new object[] { arguments });
        return status == 1 ? Refused : status;
#else
        var errors = new StreamWriter(new GraderStream(2)) { AutoFlush = true };
        object built = compiler.GetType("Mono.CSharp.CompilerCallableEntryPoint")
            .GetMethod("InvokeCompiler").Invoke(null, new object[] { arguments, errors });
        return (bool)built ? 0 : Refused;
#endif
    }
}
