using System;
using System.IO;
using System.Runtime.InteropServices;

// A standard stream, which follows its descriptor from run to run.
sealed class GraderStream : Stream
{
    const int Interrupted = 4;

    readonly int descriptor;

    public GraderStream(int descriptor) { this.descriptor = descriptor; }

    [DllImport("libc.so.6", SetLastError = true)]
    static extern IntPtr read(int descriptor, ref byte bytes, IntPtr count);

    [DllImport("libc.so.6", SetLastError = true)]
    static extern IntPtr write(int descriptor, ref byte bytes, IntPtr count);

    public override bool CanRead => descriptor == 0;
    public override bool CanWrite => descriptor != 0;
    public override bool CanSeek => false;
    public override long Length => throw new NotSupportedException();

    public override long Position
    {
        get { throw new NotSupportedException(); }
        set { throw new NotSupportedException(); }
    }

    public override int Read(byte[] bytes, int start, int length)
    {
        long count;
        do
        {
            count = (long)read(descriptor, ref bytes[start], (IntPtr)length);
        }
        while (count < 0 && Marshal.GetLastWin32Error() == Interrupted);
        GraderReruns.LeaveIfAbandoned();
        return (int)Math.Max(count, 0);
    }

    public override void Write(byte[] bytes, int start, int length)
    {
        for (int end = start + length; start < end;)
        {
            long count = (long)write(descriptor, ref bytes[start], (IntPtr)(end - start));
            if (count < 0 && Marshal.GetLastWin32Error() != Interrupted)
            {
                return;
            }
            start += (int)Math.Max(count, 0);
        }
    }

    public override void Flush() { }
    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
    public override void SetLength(long length) => throw new NotSupportedException();
}
