// The least that a broadcast can cost: send() and nothing else. As `floor PORT SOCKETS`; it is told what to
// send by lines of "size count hz" on standard input.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  int sockets = atoi(argv[2]), listener = socket(AF_INET, SOCK_STREAM, 0), yes = 1;
  struct sockaddr_in address = {AF_INET, htons(atoi(argv[1])), {htonl(INADDR_LOOPBACK)}};
  if (bind(listener, (void *)&address, sizeof address) || listen(listener, 4096)) return 1;
  puts("ready");
  fflush(stdout);
  int *peers = malloc(sockets * sizeof *peers);
  for (int n = 0; n < sockets; n++) {
    peers[n] = accept(listener, 0, 0);
    setsockopt(peers[n], IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  }
  static unsigned char frame[65540] = {0x82, 126};
  for (int size, count, hz; scanf("%d %d %d", &size, &count, &hz) == 3;) {
    frame[2] = size >> 8, frame[3] = size;
    while (count--) {
      for (int n = 0; n < sockets; n++) send(peers[n], frame, size + 4, MSG_NOSIGNAL);
      nanosleep(&(struct timespec){0, 1000000000 / hz}, 0);
    }
  }
}
