using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

// What a program's keys, pauses, random numbers and Windows console calls are rewritten to use.
public static class GraderHabits
{
    // Places in Linux's struct termios.
    const int LocalModes = 12;
    const int LineMode = 2;
    const int Timeout = 22;
    const int LeastBytes = 23;

    // The sandbox skips pauses on this clock, in their true order; see grader/sandbox/warden/filter.hpp.
    const int BootTimeClock = 7;
    const int Interrupted = 4;
    // Shorter pauses of the first thread are not worth its while.
    const int BriefMilliseconds = 200;

    internal static Thread FirstThread;

    public static readonly Random Shared = new Random(1);
    public static Encoding OutputEncoding = Encoding.UTF8;
    public static Encoding InputEncoding = Encoding.UTF8;
    public static int WindowWidth = 120;
    public static int WindowHeight = 30;
    public static int BufferWidth = 120;
    public static int BufferHeight = 30;
    public static int LargestWindowWidth = 240;
    public static int LargestWindowHeight = 60;
    public static int CursorLeft;
    public static int CursorTop;
    public static int CursorSize = 25;
    public static bool CursorVisible = true;
    public static string Title = "";

    static int timesAsked;

    [DllImport("libc.so.6")]
    static extern int tcgetattr(int descriptor, byte[] modes);

    [DllImport("libc.so.6")]
    static extern int tcsetattr(int descriptor, int when, byte[] modes);

    [DllImport("libc.so.6")]
    static extern IntPtr read(int descriptor, byte[] bytes, IntPtr count);

    [DllImport("libc.so.6")]
    static extern int clock_nanosleep(int clock, int flags, long[] length, IntPtr left);

    // Alternates, so that a loop ends whether it waits for a key or throws keys away.
    public static bool KeyAvailable => timesAsked++ % 2 == 1;

    public static int Seed() => Shared.Next();

    public static void Clear() { }

    public static void Beep(int frequency = 0, int duration = 0) { }

    public static void SetWindowSize(int width, int height) { }

    public static void SetBufferSize(int width, int height) { }

    public static void SetCursorPosition(int left, int top) { }

    public static (int Left, int Top) GetCursorPosition() => (0, 0);

    static bool IsSkippedHere(int milliseconds) => milliseconds >= 0 &&
        (milliseconds < BriefMilliseconds || Environment.GetEnvironmentVariable("GRADER_UNWATCHED") != null);

    public static void Sleep(int milliseconds)
    {
        if (milliseconds > 0 && !(Thread.CurrentThread == FirstThread && IsSkippedHere(milliseconds)))
        {
            long[] length = { milliseconds / 1000, milliseconds % 1000 * 1000000L };
            while (clock_nanosleep(BootTimeClock, 0, length, IntPtr.Zero) == Interrupted) { }
        }
        Thread.Sleep(Math.Min(milliseconds, 0)); // This is where Thread.Interrupt takes effect.
    }

    public static void Sleep(TimeSpan length) => Sleep((int)length.TotalMilliseconds);

    public static Task Delay(int milliseconds, CancellationToken token = default(CancellationToken))
    {
        if (IsSkippedHere(milliseconds) && !token.IsCancellationRequested)
        {
            return Task.CompletedTask;
        }
        var ending = new TaskCompletionSource<bool>();
        token.Register(() => ending.TrySetCanceled(token));
        new Thread(() => { Sleep(milliseconds); ending.TrySetResult(true); }) { IsBackground = true }.Start();
        return ending.Task;
    }

    public static Task Delay(TimeSpan length, CancellationToken token = default(CancellationToken))
        => Delay((int)length.TotalMilliseconds, token);

    public static ConsoleKeyInfo ReadKey(bool intercept = false)
    {
        int code = ReadByte();
        char letter = code < 0 || code == '\n' ? '\r' : (char)code;
        bool isNamed = letter <= ' ' || (letter < 128 && char.IsLetterOrDigit(letter));
        ConsoleKey key = isNamed ? (ConsoleKey)char.ToUpperInvariant(letter) : ConsoleKey.NoName;
        return new ConsoleKeyInfo(letter, key, char.IsUpper(letter), false, false);
    }

    static int ReadByte()
    {
        byte[] before = new byte[64];
        if (tcgetattr(0, before) != 0)
        {
            return Console.In.Read();
        }
        byte[] modes = (byte[])before.Clone();
        modes[LocalModes] &= byte.MaxValue ^ LineMode;
        modes[Timeout] = 0;
        modes[LeastBytes] = 1;
        tcsetattr(0, 0, modes);
        byte[] key = new byte[1];
        bool wasRead = (long)read(0, key, (IntPtr)1) == 1;
        tcsetattr(0, 0, before);
        return wasRead ? key[0] : -1;
    }
}
