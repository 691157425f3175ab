"""Running student code where it cannot reach the verdict.

Trusted side: launcher, lane, process, guest, conversation, remote, proof.
In the fork server: server, confine, readable, syscalls. In a child: child, loader, host, failure, probe.
"""
