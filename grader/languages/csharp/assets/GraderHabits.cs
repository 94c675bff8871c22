using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

// What a program's keys, pauses and random numbers are rewritten to use. Clear, Title, Beep and
// the colours need no help: Mono ignores them on a dumb terminal.
public static class GraderHabits
{
    // Places in Linux's struct termios.
    const int LocalModes = 12;
    const int LineMode = 2;
    const int Timeout = 22;
    const int LeastBytes = 23;

    public static readonly Random Shared = new Random(1);
    public static Encoding OutputEncoding = Encoding.UTF8;
    public static Encoding InputEncoding = Encoding.UTF8;
    public static int WindowWidth = 120;
    public static int WindowHeight = 30;
    public static int BufferWidth = 120;
    public static int BufferHeight = 30;

    static int timesAsked;

    [DllImport("libc.so.6")]
    static extern int tcgetattr(int descriptor, byte[] modes);

    [DllImport("libc.so.6")]
    static extern int tcsetattr(int descriptor, int when, byte[] modes);

    [DllImport("libc.so.6")]
    static extern IntPtr read(int descriptor, byte[] bytes, IntPtr count);

    // Alternates, so that a loop ends whether it waits for a key or throws keys away.
    public static bool KeyAvailable => timesAsked++ % 2 == 1;

    public static int Seed() => Shared.Next();

    public static void Sleep(int milliseconds) => Thread.Yield();

    public static void Sleep(TimeSpan length) => Thread.Yield();

    public static Task Delay(int milliseconds, CancellationToken token = default(CancellationToken))
        => Task.CompletedTask;

    public static Task Delay(TimeSpan length) => Task.CompletedTask;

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
