package port

import (
	"context"
	"fmt"
	"net"
	"os/exec"
	"sync"
	"testing"
)

func TestReservedPortGoesOnlyToAServerThatNamesIt(t *testing.T) {
	reserved, err := Reserve()
	if err != nil {
		t.Fatal(err)
	}
	defer reserved.Release()
	listen := func(port int) int {
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		return listener.Addr().(*net.TCPAddr).Port
	}
	listen(reserved.Port)
	// Linux draws from about 7,000 ports, so this many draws would almost surely hit a free one.
	for range 30_000 {
		if listen(0) == reserved.Port {
			t.Fatal("the port was handed out while its server was down")
		}
	}
	listen(reserved.Port)
}

func TestAReservedPortIsFreeWhileOtherProcessesStart(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	var starters sync.WaitGroup
	defer starters.Wait()
	defer stop()
	starters.Go(func() {
		for ctx.Err() == nil {
			_ = exec.Command("true").Run()
		}
	})
	for range 1_000 {
		reserved, err := Reserve()
		if err != nil {
			t.Fatal(err)
		}
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", reserved.Port))
		if err != nil {
			t.Fatal(err)
		}
		_ = listener.Close()
		reserved.Release()
	}
}
